package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks the agent host which folders it has open (its MCP "roots"). The working folder of {@code cairn mcp} is not
 * enough, since editors start that process in an unrelated folder.
 */
final class HostOpenFolders {
    private static final int TIMEOUT_SECONDS = 5;
    private static final String FILE_URI = "file:";

    private final Consumer<String> host;
    private boolean offered;
    private int asked;
    private @Nullable CompletableFuture<@Nullable JsonNode> answer;

    HostOpenFolders(Consumer<String> host) {
        this.host = host;
    }

    /**
     * Updates the state from a message that the host sent. The message may say whether the host supports roots,
     * announce that they have changed, or answer this class's request for their list.
     */
    synchronized void observe(JsonNode message) {
        String method = message.path("method").asText();
        if (method.equals("initialize")) {
            offered = message.at("/params/capabilities/roots").isObject();
        } else if (method.equals("notifications/roots/list_changed")) {
            answer = null;
        } else if (method.isEmpty()
                && answer != null
                && message.path("id").asText().equals(id())) {
            answer.complete(message.at("/result/roots"));
        }
    }

    List<Path> folders() {
        CompletableFuture<@Nullable JsonNode> pending = ask();
        List<Path> folders = new ArrayList<>();
        if (pending != null) {
            JsonNode roots = pending.join();
            if (roots == null) {
                throw unknown();
            }
            roots.forEach(root -> folders.add(folder(root.path("uri").asText())));
        }
        return folders.isEmpty() ? List.of(Path.of("").toAbsolutePath()) : folders;
    }

    private synchronized @Nullable CompletableFuture<@Nullable JsonNode> ask() {
        if (offered && (answer == null || (answer.isDone() && answer.join() == null))) {
            asked++;
            answer = new CompletableFuture<@Nullable JsonNode>()
                    .completeOnTimeout(null, TIMEOUT_SECONDS, TimeUnit.SECONDS);
            host.accept("{\"jsonrpc\":\"2.0\",\"id\":\"" + id() + "\",\"method\":\"roots/list\"}");
        }
        return answer;
    }

    private String id() {
        return "cairn-roots-" + asked;
    }

    /** Converts a root's URI to a path. Some hosts do not escape the URI, and some send a plain path. */
    private static Path folder(String uri) {
        try {
            return uri.startsWith(FILE_URI) ? Path.of(URI.create(uri)) : Path.of(uri);
        } catch (IllegalArgumentException unescaped) {
            try {
                return Path.of(uri.replaceFirst("^file://", ""));
            } catch (IllegalArgumentException foreign) {
                throw unknown();
            }
        }
    }

    private static CairnException unknown() {
        return CairnException.unavailable(
                "folder_unknown", "Nothing was sent: the host did not say which folder is open. Try again.");
    }
}
