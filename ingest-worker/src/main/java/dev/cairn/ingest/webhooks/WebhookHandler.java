package dev.cairn.ingest.webhooks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.domain.tasks.WebhookDelivery;
import dev.cairn.domain.tasks.WebhookRepository;
import dev.cairn.domain.tasks.WebhookRepository.Webhook;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a webhook of one revision of a task, at least once. */
@Singleton
class WebhookHandler implements JobHandler {

    /** The body. {@code sentAt} is under the signature, so a receiver can turn an old copy away. */
    private record Change(
            String event,
            String deliveryId,
            Instant sentAt,
            String project,
            String workstreamId,
            @Nullable String parentWorkstreamId,
            TaskAction action,
            TaskStatus status,
            int checkpointRevision,
            int stateVersion,
            String objective,
            String currentStep,
            String nextAction,
            List<String> completedSteps,
            List<String> blockers,
            Instant updatedAt) {}

    /** {@code sent} is false when there was nothing left to send. */
    private record Result(boolean sent) {}

    private final WebhookRepository webhooks;
    private final TaskRepository tasks;
    private final WebhookSender webhookSender;

    WebhookHandler(WebhookRepository webhooks, TaskRepository tasks, WebhookSender webhookSender) {
        this.webhooks = webhooks;
        this.tasks = tasks;
        this.webhookSender = webhookSender;
    }

    @Override
    public Stage stage() {
        return Stage.DELIVERING;
    }

    @Override
    public Effect prepare(Job job) {
        WebhookDelivery delivery = job.input(WebhookDelivery.class);
        Visibility space = Visibility.ofSpace(job.spaceId());
        Optional<Webhook> webhook = webhooks.find(space, delivery.webhook());
        Optional<Task> task = tasks.atRevision(space, delivery.task(), delivery.revision());
        if (webhook.isEmpty() || task.isEmpty() || isKnown(webhook.get(), task.get())) {
            return () -> NextStep.succeed(new Result(false));
        }
        webhookSender.post(webhook.get(), Json.write(change(task.get())), job.attempts());
        return () -> {
            webhooks.markDelivered(delivery);
            return NextStep.succeed(new Result(true));
        };
    }

    private boolean isKnown(Webhook webhook, Task task) {
        return webhooks.receipts(webhook, task.project(), task.id()).stream()
                .anyMatch(receipt -> receipt.delivered() >= task.revision());
    }

    private static Change change(Task task) {
        TaskProgress progress = task.progress();
        return new Change(
                "task.changed",
                task.id() + "." + task.revision(),
                Instant.now(),
                task.project().name(),
                task.id(),
                task.parentId(),
                task.state().action(),
                task.status(),
                task.revision(),
                task.revision(),
                progress.objective(),
                progress.currentStep(),
                progress.nextAction(),
                progress.completedSteps(),
                progress.blockers(),
                task.updatedAt());
    }
}
