package dev.cairn.cli.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.Connection;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Calls the server's /mcp. It keeps no session, and reads the address and token for each call, so a restart breaks
 * nothing.
 */
final class McpServerClient {
    /** Most hosts give up on a call after a minute, and should hear why before that. */
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(55);

    /** opencode gives a server five seconds to list its tools. */
    private static final Duration OPENING_TIMEOUT = Duration.ofSeconds(4);

    private final Supplier<Settings> settings;
    private final String toolSet;

    McpServerClient(Supplier<Settings> settings, String toolSet) {
        this.settings = settings;
        this.toolSet = toolSet;
    }

    String toolSet() {
        return toolSet;
    }

    Path home() {
        return settings.get().home();
    }

    ScopeResolver scopes() {
        return ScopeResolver.of(home(), api());
    }

    Api api() {
        return new Api(connection());
    }

    /** The server's answer, holding {@code result} or {@code error}. Throws if it gives none. */
    ObjectNode ask(String method, JsonNode parameters) {
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method);
        if (!parameters.isMissingNode()) {
            request.set("params", parameters);
        }
        Connection connection = connection();
        Duration timeout = method.equals("tools/call") ? CALL_TIMEOUT : OPENING_TIMEOUT;
        Connection.Reply reply = connection.send(
                URI.create(connection.endpoint().url() + "/mcp?tools=" + toolSet),
                new Connection.Request("POST", "", Json.write(request), null, timeout));
        JsonNode answer = parse(reply.body());
        if (answer instanceof ObjectNode message && message.has("jsonrpc")) {
            return message;
        }
        CairnException refusal = new Api(connection).refusal(reply.status(), answer);
        throw refusal.kind() == CairnException.Kind.UNAUTHENTICATED
                ? CairnException.unauthenticated(refusal.code(), refusal.detail() + " Or run `cairn connect` again.")
                : refusal;
    }

    private Connection connection() {
        return new Connection(Endpoint.of(settings.get()));
    }

    /** The body is the answer, or a stream of events that ends with it. */
    private static JsonNode parse(String body) {
        String json = body.stripLeading().startsWith("{")
                ? body
                : body.lines()
                        .filter(line -> line.startsWith("data:"))
                        .reduce("data:", (earlier, later) -> later)
                        .substring("data:".length());
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
