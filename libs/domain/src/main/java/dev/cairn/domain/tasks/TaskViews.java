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

/** The forms in which replies show a task. */
public final class TaskViews {

    private TaskViews() {}

    /** A task in a list, with what a caller needs to choose it and write to it. {@code l0} is a one-line summary. */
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

    /** A task at one checkpoint, in full. {@code l1} is the same task as a block of text for an agent's context. */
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
