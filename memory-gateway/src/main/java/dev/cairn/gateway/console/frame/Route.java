package dev.cairn.gateway.console.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A path of the console. The handler runs on a worker thread, and for a POST only with a valid CSRF token.
 *
 * @param pattern such as {@code /jobs/:id/retry}; a segment with a colon becomes one of the visit's values
 */
public record Route(boolean writes, String pattern, Function<PageCall, PageReply> handler) {
    public static Route get(String pattern, Function<PageCall, PageReply> handler) {
        return new Route(false, pattern, handler);
    }

    public static Route post(String pattern, Function<PageCall, PageReply> handler) {
        return new Route(true, pattern, handler);
    }

    static String firstSegment(String path) {
        String[] segments = path.split("/", -1);
        return segments.length > 1 ? segments[1] : "";
    }

    /** The path's named segments in the form of a query, if the path is this route's. */
    Optional<String> match(String path) {
        String[] wanted = pattern.split("/", -1);
        String[] given = path.split("/", -1);
        if (wanted.length != given.length) {
            return Optional.empty();
        }
        List<String> named = new ArrayList<>();
        for (int i = 0; i < wanted.length; i++) {
            if (wanted[i].startsWith(":")) {
                named.add(wanted[i].substring(1) + "="
                        + given[i].replace("&", "%26").replace("+", "%2B"));
            } else if (!wanted[i].equals(given[i])) {
                return Optional.empty();
            }
        }
        return Optional.of(String.join("&", named));
    }
}
