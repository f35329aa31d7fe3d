package dev.cairn.domain.tasks;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/**
 * The state of a task at one of its checkpoints. A checkpoint is a saved record of the task's progress.
 *
 * @param seq a number that rises in the order in which tasks were created
 * @param author the name of the user who wrote the checkpoint
 */
public record Task(
        String id,
        long seq,
        @Nested Project project,
        @Nullable String parentId,
        long checkpointId,
        int revision,
        @Nested State state,
        @Nullable String author,
        Instant updatedAt) {

    /** The content of one checkpoint. {@code sources} are the memories that the work is based on. */
    public record State(
            TaskAction action,
            TaskStatus status,
            TaskProgress progress,
            @Nullable RepoState repo,
            List<MemoryId> sources) {}

    public TaskStatus status() {
        return state.status();
    }

    /** Whether this checkpoint is an autosave, which an LLM inferred from a conversation that went idle. */
    public boolean isUnconfirmed() {
        return state.action() == TaskAction.AUTOSAVE;
    }

    public TaskProgress progress() {
        return state.progress();
    }
}
