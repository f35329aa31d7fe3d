package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import org.jspecify.annotations.Nullable;

/** A repository that is bound to a project. Only its git identity is exported, since its folder's path is not stored. */
@JsonTypeName("workspace")
public record WorkspaceItem(
        Scope scope, RepoState repo, @Nullable String focus) implements ExportItem {}
