package dev.cairn.domain.tasks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.tasks.TaskRequests.LookUpTask;
import dev.cairn.domain.tasks.WebhookNotifier.BoardReport;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reports and retries the delivery of a project's task progress to its webhooks, which the API calls its board. */
@Singleton
public class WebhookSyncService {

    private final TaskRequestParser fields;
    private final ProjectResolver projectResolver;
    private final WebhookNotifier webhookNotifier;

    WebhookSyncService(TaskRequestParser fields, ProjectResolver projectResolver, WebhookNotifier webhookNotifier) {
        this.fields = fields;
        this.projectResolver = projectResolver;
        this.webhookNotifier = webhookNotifier;
    }

    public BoardReport status(Visibility visibility, LookUpTask request) {
        return webhookNotifier.report(project(visibility, request), taskId(request));
    }

    public Optional<Job> sync(Caller caller, Visibility visibility, LookUpTask request) {
        return webhookNotifier.sync(caller, project(visibility, request), taskId(request));
    }

    private Project project(Visibility visibility, LookUpTask request) {
        String id = taskId(request);
        return id == null
                ? projectResolver.resolveProject(visibility, fields.workspace(request), request.projectHint())
                : projectResolver
                        .resolveTask(visibility, id, request.projectHint())
                        .project();
    }

    private static @Nullable String taskId(LookUpTask request) {
        String id = request.workstreamId();
        return id == null || id.isBlank() ? null : id.strip();
    }
}
