package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.tasks.TaskRequests.LookUpTask;
import dev.cairn.domain.tasks.WebhookRepository.DeliveryProgress;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reports which of a project's task changes its webhooks have received, and queues the missing ones again. "Board" is
 * the API's word for the copy of the tasks that the webhooks' receivers keep.
 */
@Singleton
public class WebhookSyncService {

    private final WebhookRepository webhooks;
    private final WebhookSettings settings;
    private final JobService jobService;
    private final TaskRequestParser parser;
    private final WorkspaceProjectResolver projectResolver;

    WebhookSyncService(
            WebhookRepository webhooks,
            WebhookSettings settings,
            JobService jobService,
            TaskRequestParser parser,
            WorkspaceProjectResolver projectResolver) {
        this.parser = parser;
        this.projectResolver = projectResolver;
        this.webhooks = webhooks;
        this.settings = settings;
        this.jobService = jobService;
    }

    /**
     * The state of delivery to a project's webhooks. {@code UNCHANGED} answers a sync request that found nothing to
     * send. {@code NOT_BOUND} means that the project has no webhook, and {@code DISABLED} that webhooks are turned off.
     */
    public enum BoardStatus implements Labelled {
        SYNCED,
        UNCHANGED,
        PENDING,
        NOT_BOUND,
        DISABLED
    }

    /**
     * The delivery state of one task. {@code syncedRevision} is the latest revision that every webhook has accepted.
     */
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
     * Queues the latest revision of each task that a webhook has not accepted yet, and returns the last of those jobs.
     */
    public Optional<Job> sync(Caller caller, Visibility visibility, LookUpTask request) {
        Project project = project(visibility, request);
        Space space = caller.writable(project.spaceId());
        Job last = null;
        for (Webhook webhook : webhooks.covering(project)) {
            webhooks.retryNow(webhook);
            for (DeliveryProgress progress : webhooks.progress(webhook, project, taskId(request))) {
                if (progress.isPending()) {
                    last = jobService.enqueue(
                            caller,
                            space,
                            new WebhookDelivery(webhook.id(), progress.task(), progress.revision()).work());
                }
            }
        }
        return Optional.ofNullable(last);
    }

    public BoardReport status(Visibility visibility, LookUpTask request) {
        Project project = project(visibility, request);
        List<Webhook> covering = webhooks.covering(project);
        if (covering.isEmpty()) {
            BoardStatus why = settings.allowedHosts().isEmpty() ? BoardStatus.DISABLED : BoardStatus.NOT_BOUND;
            return new BoardReport(why, project.name(), 0, 0, 0, List.of(), null);
        }
        Map<String, DeliveryProgress> furthestBehind = new LinkedHashMap<>();
        covering.stream()
                .flatMap(webhook -> webhooks.progress(webhook, project, taskId(request)).stream())
                .forEach(progress -> furthestBehind.merge(
                        progress.task(), progress, (one, other) -> one.delivered() <= other.delivered() ? one : other));
        List<BoardTask> tasks = furthestBehind.values().stream()
                .map(progress -> new BoardTask(
                        progress.task(),
                        progress.isPending() ? BoardStatus.PENDING : BoardStatus.SYNCED,
                        progress.revision(),
                        progress.delivered()))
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

    private Project project(Visibility visibility, LookUpTask request) {
        String id = taskId(request);
        return id == null
                ? projectResolver.resolveProject(visibility, parser.workspace(request), request.projectHint())
                : projectResolver
                        .resolveTask(visibility, id, request.projectHint())
                        .project();
    }

    private static @Nullable String taskId(LookUpTask request) {
        String id = request.workstreamId();
        return id == null || id.isBlank() ? null : id.strip();
    }
}
