package dev.cairn.ingest.webhooks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.Progress;
import dev.cairn.core.task.Task;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.task.Delivery;
import dev.cairn.store.task.Tasks;
import dev.cairn.store.task.Webhooks;
import dev.cairn.store.task.Webhooks.Webhook;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a webhook of one revision of a task, at least once. */
@Singleton
class DeliverTask implements JobHandler {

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

    private final Webhooks webhooks;
    private final Tasks tasks;
    private final Receivers receivers;

    DeliverTask(Webhooks webhooks, Tasks tasks, Receivers receivers) {
        this.webhooks = webhooks;
        this.tasks = tasks;
        this.receivers = receivers;
    }

    @Override
    public Stage stage() {
        return Stage.DELIVERING;
    }

    @Override
    public Effect prepare(Job job) {
        Delivery delivery = job.input(Delivery.class);
        Visibility space = Visibility.ofSpace(job.spaceId());
        Optional<Webhook> webhook = webhooks.find(space, delivery.webhook());
        Optional<Task> task = tasks.atRevision(space, delivery.task(), delivery.revision());
        if (webhook.isEmpty() || task.isEmpty() || isKnown(webhook.get(), task.get())) {
            return () -> Next.succeed(new Result(false));
        }
        receivers.post(webhook.get(), Json.write(change(task.get())), job.attempts());
        return () -> {
            webhooks.markDelivered(delivery);
            return Next.succeed(new Result(true));
        };
    }

    private boolean isKnown(Webhook webhook, Task task) {
        return webhooks.receipts(webhook, task.project(), task.id()).stream()
                .anyMatch(receipt -> receipt.delivered() >= task.revision());
    }

    private static Change change(Task task) {
        Progress progress = task.progress();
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
