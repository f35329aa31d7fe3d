package dev.cairn.domain.tasks;

import java.time.Instant;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/**
 * The link between a workspace (a working folder on a device) and a project. {@code focus} is the id of the task that
 * the workspace is working on, and {@code focusRevision} rises each time that changes.
 */
public record WorkspaceBinding(
        long id,
        @Nested Project project,
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String focus,
        int focusRevision,
        Instant usedAt) {}
