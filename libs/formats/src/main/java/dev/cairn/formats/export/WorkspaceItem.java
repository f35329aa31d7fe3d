package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import org.jspecify.annotations.Nullable;

/** A repository that is bound to a project. Its folder is stored nowhere, so only what git says of it can move. */
@JsonTypeName("workspace")
public record WorkspaceItem(
        Scope scope, RepoState repo, @Nullable String focus) implements ExportItem {}
