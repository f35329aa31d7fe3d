package dev.cairn.domain.tasks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task as replies show it. */
public final class TaskViews {

    private TaskViews() {}

    /** Enough to choose among tasks, and to write to the one chosen. */
    public record TaskSummary(
            String workstreamId,
            @Nullable String parentWorkstreamId,
            String project,
            String space,
            TaskStatus status,
            int checkpointRevision,
            int stateVersion,
            String l0,
            Instant updatedAt) {

        static TaskSummary of(Caller caller, Task task) {
            return new TaskSummary(
                    task.id(),
                    task.parentId(),
                    task.project().name(),
                    TaskRef.spaceName(caller, task.project()),
                    task.status(),
                    task.revision(),
                    task.revision(),
                    TaskBlockFormatter.summary(task),
                    task.updatedAt());
        }

        public static List<TaskSummary> of(Caller caller, List<Task> tasks) {
            return tasks.stream().map(task -> of(caller, task)).toList();
        }
    }

    /** One checkpoint in full. {@code l1} is a block that is ready to inject. */
    public record TaskDetail(
            @JsonUnwrapped TaskSummary task,
            String l1,
            @JsonUnwrapped TaskProgress progress,
            TaskAction action,
            @Nullable RepoState repo,
            List<MemoryId> sourceContextIds,
            @Nullable String author) {

        public static TaskDetail of(Caller caller, Task task, ZoneId zone) {
            return new TaskDetail(
                    TaskSummary.of(caller, task),
                    TaskBlockFormatter.detail(task, zone),
                    task.progress(),
                    task.state().action(),
                    task.state().repo(),
                    task.state().sources(),
                    task.author());
        }

        public static List<TaskDetail> of(Caller caller, List<Task> tasks, ZoneId zone) {
            return tasks.stream().map(task -> of(caller, task, zone)).toList();
        }
    }
}
