package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Queues task changes for webhooks, builds each message, and records its delivery. The ingest worker makes the calls.
 */
@Singleton
public class WebhookOutbox {

    /** The message's body. The request's signature covers {@code sentAt}, so a receiver can reject a replayed copy. */
    private record TaskChangedEvent(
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

    /** A JSON body, and the webhook to post it to. */
    public record Message(Webhook webhook, String body) {}

    private final WebhookRepository webhooks;
    private final TaskRepository tasks;
    private final JobRepository jobs;

    WebhookOutbox(WebhookRepository webhooks, TaskRepository tasks, JobRepository jobs) {
        this.jobs = jobs;
        this.webhooks = webhooks;
        this.tasks = tasks;
    }

    /**
     * Queues a delivery job for each webhook of the task's project, in the transaction that changed the task. Each job
     * belongs to the webhook's owner, and is queued even if that user has reached the limit on pending jobs.
     */
    void enqueue(Task task) {
        for (Webhook webhook : webhooks.covering(task.project())) {
            jobs.enqueue(
                    webhook.spaceId(),
                    webhook.ownerId(),
                    new WebhookDelivery(webhook.id(), task.id(), task.revision()).work());
        }
    }

    boolean hasWebhooks(Project project) {
        return !webhooks.covering(project).isEmpty();
    }

    /**
     * Builds the message for a delivery job. Returns empty if the webhook or the task has been deleted, or the webhook
     * has already accepted this revision or a later one.
     */
    public Optional<Message> pending(Job job) {
        WebhookDelivery delivery = job.input(WebhookDelivery.class);
        Visibility space = Visibility.ofSpace(job.spaceId());
        return webhooks.find(space, delivery.webhook())
                .flatMap(webhook -> tasks.atRevision(space, delivery.task(), delivery.revision())
                        .filter(task -> !isDelivered(webhook, task))
                        .map(task -> new Message(webhook, Json.write(event(task)))));
    }

    public void markDelivered(Job job) {
        webhooks.markDelivered(job.input(WebhookDelivery.class));
    }

    private boolean isDelivered(Webhook webhook, Task task) {
        return webhooks.progress(webhook, task.project(), task.id()).stream()
                .anyMatch(receipt -> receipt.delivered() >= task.revision());
    }

    private static TaskChangedEvent event(Task task) {
        TaskProgress progress = task.progress();
        return new TaskChangedEvent(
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
