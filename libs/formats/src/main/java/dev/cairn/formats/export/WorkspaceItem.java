package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import org.jspecify.annotations.Nullable;

/**
 * An exported workspace: a checkout that belongs to a project. Only its git details are exported, since Cairn does not
 * store its folder's path. {@code focus} is the {@linkplain ItemRefs ref} of its current task.
 */
@JsonTypeName("workspace")
public record WorkspaceItem(
        Scope scope, RepoState repo, @Nullable String focus) implements ExportItem {}
