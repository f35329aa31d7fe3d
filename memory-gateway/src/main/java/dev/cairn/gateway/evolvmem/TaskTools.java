package dev.cairn.gateway.evolvmem;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.tasks.CheckpointService;
import dev.cairn.domain.tasks.TaskFinder;
import dev.cairn.domain.tasks.TaskRequests;
import dev.cairn.domain.tasks.TaskRequests.LookUpTask;
import dev.cairn.domain.tasks.TaskResumer;
import dev.cairn.domain.tasks.TaskStarter;
import dev.cairn.domain.tasks.WebhookSyncService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

@Singleton
class TaskTools implements ToolProvider {

    private final TaskStarter taskStarter;
    private final CheckpointService checkpointService;
    private final TaskResumer taskResumer;
    private final TaskFinder finder;
    private final WebhookSyncService board;

    TaskTools(
            TaskStarter taskStarter,
            CheckpointService checkpointService,
            TaskResumer taskResumer,
            TaskFinder finder,
            WebhookSyncService board) {
        this.taskStarter = taskStarter;
        this.checkpointService = checkpointService;
        this.taskResumer = taskResumer;
        this.finder = finder;
        this.board = board;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                                "continuity_begin",
                                "Start a task that may outlast this session. The same objective finds the same task.",
                                TaskRequests.BeginTask.class,
                                (caller, begin) -> taskStarter.begin(caller, begin.space(), begin))
                        .in(ToolSet.CORE),
                Tool.writing(
                                "continuity_checkpoint",
                                "Save a task's progress after each milestone, or change its status. Fields left out"
                                        + " keep their values; a list replaces the old one.",
                                TaskRequests.SaveCheckpoint.class,
                                (caller, checkpoint) -> checkpointService.write(caller, checkpoint.space(), checkpoint))
                        .in(ToolSet.CORE),
                Tool.reading(
                                "continuity_resume",
                                "Call when asked to carry on: this workspace's task, and whether git has moved since.",
                                LookUpTask.class,
                                (caller, lookup) ->
                                        taskResumer.resume(caller, caller.visibility(lookup.space()), lookup))
                        .in(ToolSet.CORE),
                Tool.reading(
                        "continuity_list",
                        "The unfinished tasks of this workspace's project.",
                        LookUpTask.class,
                        (caller, lookup) -> taskResumer.list(caller, caller.visibility(lookup.space()), lookup)),
                Tool.reading(
                        "continuity_find",
                        "Find an unfinished task in any project, by what the user calls it.",
                        TaskRequests.FindTask.class,
                        (caller, find) -> finder.find(caller, caller.visibility(find.space()), find)),
                Tool.writing(
                                "continuity_bind",
                                "Join this checkout to a task that was begun in another of the same repository.",
                                TaskRequests.BindWorkspace.class,
                                (caller, bind) -> taskStarter.bind(caller, bind.space(), bind))
                        .in(ToolSet.ALL),
                Tool.writing(
                                "project_board_sync",
                                "Send now whatever task progress the project's webhooks have not accepted yet.",
                                LookUpTask.class,
                                this::sync)
                        .reporting((caller, lookup, job) -> board.status(caller.visibility(lookup.space()), lookup))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "project_board_status",
                                "How far the project's task progress has reached its webhooks.",
                                LookUpTask.class,
                                (caller, lookup) -> board.status(caller.visibility(lookup.space()), lookup))
                        .in(ToolSet.ALL));
    }

    private Object sync(Caller caller, LookUpTask lookup) {
        Visibility visibility = caller.visibility(lookup.space());
        Optional<Job> last = board.sync(caller, visibility, lookup);
        return last.isPresent() ? last.get() : board.status(visibility, lookup).asUnchanged();
    }
}
