package dev.cairn.gateway.api.tasks;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.task.TaskStatus;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.tasks.CheckpointService;
import dev.cairn.domain.tasks.TaskFinder;
import dev.cairn.domain.tasks.TaskRequests;
import dev.cairn.domain.tasks.TaskRequests.LookUpTask;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.domain.tasks.TaskStarter;
import dev.cairn.domain.tasks.TaskViews.TaskDetail;
import dev.cairn.domain.tasks.TaskViews.TaskSummary;
import dev.cairn.domain.tasks.WebhookSyncService;
import dev.cairn.domain.tasks.WebhookSyncService.BoardReport;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Routes for tasks. Reads that name a workspace are POSTs, which keeps its path out of URLs and access logs. */
@Path("/api/v1/tasks")
public class TaskResource {

    private final ApiRequest call;
    private final TaskStarter taskStarter;
    private final CheckpointService checkpointService;
    private final TaskResumer taskResumer;
    private final TaskFinder finder;
    private final WebhookSyncService board;
    private final TimeZoneService zones;

    TaskResource(
            ApiRequest call,
            TaskStarter taskStarter,
            CheckpointService checkpointService,
            TaskResumer taskResumer,
            TaskFinder finder,
            WebhookSyncService board,
            TimeZoneService zones) {
        this.call = call;
        this.taskStarter = taskStarter;
        this.checkpointService = checkpointService;
        this.taskResumer = taskResumer;
        this.finder = finder;
        this.board = board;
        this.zones = zones;
    }

    @GET
    @Operation(summary = "List tasks, newest first")
    public Page<TaskSummary> listTasks(@RestQuery @Nullable String project, @RestQuery @Nullable String status) {
        return finder.list(
                        call.visibility(),
                        project,
                        status == null ? null : Labelled.parse(TaskStatus.class, "status", status),
                        call.page())
                .map(page -> TaskSummary.of(call.caller(), page));
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "A task at its latest checkpoint")
    public TaskDetail readTask(String id) {
        return TaskDetail.of(call.caller(), finder.withId(call.visibility(), id), zones.of(call.caller()));
    }

    @GET
    @Path("/{id}/checkpoints")
    @Operation(summary = "A task's checkpoints, oldest first")
    public Page<TaskDetail> listCheckpoints(String id) {
        return finder.history(call.visibility(), id, call.page())
                .map(page -> TaskDetail.of(call.caller(), page, zones.of(call.caller())));
    }

    @POST
    @Path("/begin")
    @Operation(summary = "Register the project, bind the workspace and start the task, as far as each is new")
    @Idempotent
    public TaskStarter.BeginReply beginTask(@NotNull @Valid TaskRequests.BeginTask request) {
        return taskStarter.begin(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/checkpoint")
    @Operation(summary = "Save a task's progress, change its status or move the focus")
    @Idempotent
    public CheckpointService.CheckpointReply checkpointTask(@NotNull @Valid TaskRequests.SaveCheckpoint request) {
        return checkpointService.write(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/resume")
    @Operation(summary = "The task that a workspace is on")
    public TaskResumer.ResumeReply resumeTask(@NotNull @Valid LookUpTask request) {
        return taskResumer.resume(call.caller(), visibility(request.space()), request);
    }

    @POST
    @Path("/list")
    @Operation(summary = "The unfinished tasks of a workspace's project")
    public TaskResumer.UnfinishedTasks listUnfinishedTasks(@NotNull @Valid LookUpTask request) {
        return taskResumer.list(call.caller(), visibility(request.space()), request);
    }

    @POST
    @Path("/find")
    @Operation(summary = "Find an unfinished task by its project, id or objective")
    public TaskFinder.FindReply findTask(@NotNull @Valid TaskRequests.FindTask request) {
        return finder.find(call.caller(), visibility(request.space()), request);
    }

    @POST
    @Path("/bind")
    @Operation(summary = "Join another checkout of the repository to a task")
    @Idempotent
    public TaskStarter.BindReply bindTask(@NotNull @Valid TaskRequests.BindWorkspace request) {
        return taskStarter.bind(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/board/status")
    @Operation(summary = "How far a project's task progress has reached its webhooks")
    public BoardReport readBoardStatus(@NotNull @Valid LookUpTask request) {
        return board.status(visibility(request.space()), request);
    }

    @POST
    @Path("/board/sync")
    @Operation(summary = "Queue whatever a project's webhooks have not accepted yet")
    @Idempotent
    public BoardReport syncBoard(@NotNull @Valid LookUpTask request) {
        Visibility visibility = visibility(request.space());
        board.sync(call.caller(), visibility, request);
        return board.status(visibility, request).asUnchanged();
    }

    private Visibility visibility(@Nullable String space) {
        return call.caller().visibility(call.space(space));
    }
}
