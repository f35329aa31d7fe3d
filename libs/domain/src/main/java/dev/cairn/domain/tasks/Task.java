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
 * A task as one of its checkpoints left it.
 *
 * @param seq its place in the order of creation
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

    /** What one checkpoint holds. {@code sources} are the memories that the work rests on. */
    public record State(
            TaskAction action,
            TaskStatus status,
            TaskProgress progress,
            @Nullable RepoState repo,
            List<MemoryId> sources) {}

    public TaskStatus status() {
        return state.status();
    }

    /** Whether an LLM wrote this checkpoint after a conversation went idle, and no agent has written one since. */
    public boolean isUnconfirmed() {
        return state.action() == TaskAction.AUTOSAVE;
    }

    public TaskProgress progress() {
        return state.progress();
    }
}
