package dev.cairn.domain.tasks;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One workspace in one project. */
public record WorkspaceBinding(
        long id,
        Project project,
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String focus,
        int focusRevision,
        Instant usedAt) {}
