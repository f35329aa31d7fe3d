package dev.cairn.domain.tasks;

import java.time.Instant;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** The link between a workspace and a project, with the task that it is focused on. */
public record WorkspaceBinding(
        long id,
        @Nested Project project,
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String focus,
        int focusRevision,
        Instant usedAt) {}
