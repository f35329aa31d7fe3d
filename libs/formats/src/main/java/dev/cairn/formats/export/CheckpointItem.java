package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.TaskAction;
import dev.cairn.core.task.TaskProgress;
import dev.cairn.core.task.TaskStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exported checkpoint: the state of a task at one time. Importing a task's first checkpoint creates the task. {@code
 * task}, {@code parent} and {@code sources} are {@linkplain ItemRefs refs} (ids within the export).
 */
@JsonTypeName("checkpoint")
public record CheckpointItem(
        String task,
        Scope scope,
        @Nullable String parent,
        TaskAction action,
        TaskStatus status,
        TaskProgress progress,
        @Nullable RepoState repo,
        List<String> sources,
        Instant at)
        implements ExportItem {}
