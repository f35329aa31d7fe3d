package dev.cairn.core.task;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller says it is working. To the server the path is only a name.
 *
 * @param deviceId empty if the caller gave none
 * @param ancestors commits that the head descends from
 */
public record Workplace(
        String path, String deviceId, @Nullable RepoState repo, List<String> ancestors) {

    public Workplace {
        path = path.strip().replace('\\', '/').replaceAll("/++", "/").replaceFirst("(?<=.)/$", "");
    }

    public static Workplace at(String path) {
        return new Workplace(path, "", null, List.of());
    }
}
