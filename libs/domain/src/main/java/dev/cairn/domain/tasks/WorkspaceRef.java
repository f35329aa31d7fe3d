package dev.cairn.domain.tasks;

import dev.cairn.core.task.RepoState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller says it is working. To the server the path is only a name.
 *
 * @param deviceId empty if the caller gave none
 * @param ancestors commits that the head descends from
 */
public record WorkspaceRef(
        String path, String deviceId, @Nullable RepoState repo, List<String> ancestors) {

    public WorkspaceRef {
        path = path.strip().replace('\\', '/').replaceAll("/++", "/").replaceFirst("(?<=.)/$", "");
    }

    public static WorkspaceRef at(String path) {
        return new WorkspaceRef(path, "", null, List.of());
    }
}
