package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.HttpTransport;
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
 * Calls the server's {@code /mcp} endpoint. It keeps no MCP session, and reads the address and token again for each
 * call, so it keeps working when the server restarts.
 */
record McpServerClient(Supplier<Settings> settings, String toolSet) {
    /** Most hosts give up on a call after a minute, so this timeout lets them get the error first. */
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(55);

    /** This timeout is below the five seconds that opencode gives a server to list its tools. */
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(4);

    Path home() {
        return settings.get().home();
    }

    ScopeResolver scopes() {
        return ScopeResolver.of(home(), api());
    }

    Api api() {
        return Api.of(settings.get());
    }

    /**
     * Sends a JSON-RPC request, and returns the reply with its {@code result} or {@code error}. Throws if the server
     * cannot be reached or does not answer in JSON-RPC.
     */
    ObjectNode ask(String method, JsonNode parameters) {
        ObjectNode request = Json.MAPPER
                .createObjectNode()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method);
        if (!parameters.isMissingNode()) {
            request.set("params", parameters);
        }
        Endpoint endpoint = Endpoint.of(settings.get());
        Duration timeout = method.equals("tools/call") ? CALL_TIMEOUT : HANDSHAKE_TIMEOUT;
        URI address = URI.create(endpoint.url() + "/mcp?tools=" + toolSet);
        HttpTransport.Reply reply = new HttpTransport(endpoint)
                .send(new HttpTransport.Request("POST", address, Json.write(request), null, timeout));
        JsonNode answer = parse(reply.body());
        if (answer instanceof ObjectNode message && message.has("jsonrpc")) {
            return message;
        }
        CairnException refusal = new Api(endpoint).refusal(reply.status(), answer);
        throw refusal.kind() == CairnException.Kind.UNAUTHENTICATED
                ? CairnException.unauthenticated(refusal.code(), refusal.detail() + " Or run `cairn connect` again.")
                : refusal;
    }

    /** Parses a reply, which is plain JSON or a stream of server-sent events whose last one holds the JSON. */
    private static JsonNode parse(String body) {
        String json = body.stripLeading().startsWith("{")
                ? body
                : body.lines()
                        .filter(line -> line.startsWith("data:"))
                        .reduce("data:", (earlier, later) -> later)
                        .substring("data:".length());
        return Api.parse(json);
    }
}
