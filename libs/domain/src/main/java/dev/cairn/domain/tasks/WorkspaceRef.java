package dev.cairn.domain.tasks;

import dev.cairn.core.task.RepoState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The folder that a caller says it is working in. The server uses the path only as a name, and never opens it.
 *
 * @param deviceId empty if the caller gave none
 * @param ancestors commits that the checkout's head descends from
 */
public record WorkspaceRef(
        String path, String deviceId, @Nullable RepoState repo, List<String> ancestors) {

    public WorkspaceRef {
        path = path.strip().replace('\\', '/').replaceAll("/++", "/").replaceFirst("(?<=.)/$", "");
    }

    /** Whether this is an absolute path that is neither the other folder nor below it. */
    boolean isOutside(WorkspaceRef other) {
        return path.matches("(\\w:)?/.*") && !(path + "/").startsWith(other.path + "/");
    }

    public static WorkspaceRef at(String path) {
        return new WorkspaceRef(path, "", null, List.of());
    }
}
