package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.tasks.WebhookRepository.DeliveryProgress;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobRepository;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Queues task changes for webhooks, and says how far they have got. The gateway itself never calls one. */
@Singleton
public class WebhookNotifier {

    private final WebhookRepository webhooks;
    private final WebhookSettings settings;
    private final JobRepository jobs;
    private final JobService jobService;

    WebhookNotifier(WebhookRepository webhooks, WebhookSettings settings, JobRepository jobs, JobService jobService) {
        this.webhooks = webhooks;
        this.settings = settings;
        this.jobs = jobs;
        this.jobService = jobService;
    }

    /** The state of delivery. A sync answers {@code UNCHANGED} if everything had already been delivered. */
    public enum BoardStatus implements Labelled {
        SYNCED,
        UNCHANGED,
        PENDING,
        NOT_BOUND,
        DISABLED
    }

    public record Queued(BoardStatus status) {}

    /** {@code syncedRevision} is the latest that every webhook has accepted. */
    public record BoardTask(String workstreamId, BoardStatus status, int checkpointRevision, int syncedRevision) {}

    public record BoardReport(
            BoardStatus status,
            String project,
            @JsonProperty("workstreamCount") int workstreamCount,
            @JsonProperty("syncedCount") int syncedCount,
            @JsonProperty("pendingCount") int pendingCount,
            List<BoardTask> workstreams,
            Job.@Nullable Cause lastError) {

        public BoardReport asUnchanged() {
            return status != BoardStatus.SYNCED
                    ? this
                    : new BoardReport(
                            BoardStatus.UNCHANGED,
                            project,
                            workstreamCount,
                            syncedCount,
                            pendingCount,
                            workstreams,
                            null);
        }
    }

    /**
     * Queues the deliveries in the checkpoint's transaction. The jobs belong to the webhook's owner, and ignore the
     * limit on waiting jobs.
     */
    public void announce(Task task) {
        for (Webhook webhook : covering(task.project())) {
            jobs.enqueue(
                    webhook.spaceId(),
                    webhook.ownerId(),
                    new WebhookDelivery(webhook.id(), task.id(), task.revision()).work());
        }
    }

    /** What a checkpoint's reply says of its delivery; null if there is none. */
    public @Nullable Queued queued(Project project) {
        return covering(project).isEmpty() ? null : new Queued(BoardStatus.PENDING);
    }

    /** Queues the latest revision of each task that is behind, and returns the last of those jobs. */
    public Optional<Job> sync(Caller caller, Project project, @Nullable String taskId) {
        Space space = caller.writable(project.spaceId());
        Job last = null;
        for (Webhook webhook : covering(project)) {
            webhooks.retryNow(webhook);
            for (DeliveryProgress receipt : webhooks.progress(webhook, project, taskId)) {
                if (receipt.isPending()) {
                    last = jobService.enqueue(
                            caller,
                            space,
                            new WebhookDelivery(webhook.id(), receipt.task(), receipt.revision()).work());
                }
            }
        }
        return Optional.ofNullable(last);
    }

    public BoardReport report(Project project, @Nullable String taskId) {
        List<Webhook> covering = covering(project);
        if (covering.isEmpty()) {
            BoardStatus why = settings.allowedHosts().isEmpty() ? BoardStatus.DISABLED : BoardStatus.NOT_BOUND;
            return new BoardReport(why, project.name(), 0, 0, 0, List.of(), null);
        }
        Map<String, DeliveryProgress> furthestBehind = new LinkedHashMap<>();
        covering.stream()
                .flatMap(webhook -> webhooks.progress(webhook, project, taskId).stream())
                .forEach(receipt -> furthestBehind.merge(
                        receipt.task(), receipt, (one, other) -> one.delivered() <= other.delivered() ? one : other));
        List<BoardTask> tasks = furthestBehind.values().stream()
                .map(receipt -> new BoardTask(
                        receipt.task(),
                        receipt.isPending() ? BoardStatus.PENDING : BoardStatus.SYNCED,
                        receipt.revision(),
                        receipt.delivered()))
                .toList();
        int pending = (int) furthestBehind.values().stream()
                .filter(DeliveryProgress::isPending)
                .count();
        return new BoardReport(
                pending == 0 ? BoardStatus.SYNCED : BoardStatus.PENDING,
                project.name(),
                tasks.size(),
                tasks.size() - pending,
                pending,
                tasks,
                pending == 0 ? null : lastFailure(covering));
    }

    private Job.@Nullable Cause lastFailure(List<Webhook> covering) {
        return covering.stream()
                .flatMap(webhook -> webhooks.lastFailure(webhook).stream())
                .findFirst()
                .orElse(null);
    }

    private List<Webhook> covering(Project project) {
        return settings.allowedHosts().isEmpty() ? List.of() : webhooks.covering(project);
    }
}
