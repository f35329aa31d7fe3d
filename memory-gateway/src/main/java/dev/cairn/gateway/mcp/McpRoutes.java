package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import dev.cairn.service.Problem;
import dev.cairn.service.Problems;
import dev.cairn.store.RequestLimits;
import io.quarkiverse.mcp.server.runtime.ConnectionManager;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;

/** Runs before the MCP extension's routes, to keep /mcp stateless and to refuse malformed messages. */
@Singleton
class McpRoutes {
    private static final int AHEAD_OF_EXTENSION = -1;
    private static final String SESSION_HEADER = "Mcp-Session-Id";
    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;

    private final ObjectMapper mapper;
    private final ConnectionManager connections;

    McpRoutes(ObjectMapper mapper, ConnectionManager connections) {
        this.mapper = mapper;
        this.connections = connections;
    }

    static ToolSet toolSet(RoutingContext context) {
        return Labelled.parse(ToolSet.class, "tools", context.request().getParam("tools", ToolSet.STANDARD.label()));
    }

    void install(@Observes Router router, SseStreamGuard owners, RequestLimits limits) {
        BodyHandler body = BodyHandler.create(false).setBodyLimit(limits.bodyBytes());
        router.route("/mcp*")
                .order(AHEAD_OF_EXTENSION - 1)
                .handler(McpRoutes::checkToolSet)
                .failureHandler(McpRoutes::refuse);
        router.route("/mcp")
                .order(AHEAD_OF_EXTENSION)
                .handler(body)
                .handler(this::withoutSession)
                .handler(this::checkMessage);
        router.get("/mcp/sse").order(AHEAD_OF_EXTENSION).handler(owners::open);
        router.route("/mcp/messages/:id")
                .order(AHEAD_OF_EXTENSION)
                .handler(body)
                .handler(owners::check)
                .handler(this::checkMessage);
    }

    private static void checkToolSet(RoutingContext context) {
        toolSet(context);
        context.next();
    }

    private static void refuse(RoutingContext context) {
        (context.failure() == null ? Problems.http(context.statusCode()) : Problems.from(context.failure()))
                .send(context);
    }

    /** Treats each request as a new MCP connection, so that any replica can answer it, even after a restart. */
    private void withoutSession(RoutingContext context) {
        if (!context.request().method().name().equals("POST")) {
            context.response().putHeader("Allow", "POST");
            Problem.of(405, "method_not_allowed", "/mcp keeps no session and takes only POST.")
                    .send(context);
            return;
        }
        context.request().headers().remove(SESSION_HEADER).set("Accept", "application/json, text/event-stream");
        context.addHeadersEndHandler(ignored -> {
            String opened = context.response().headers().get(SESSION_HEADER);
            if (opened != null) {
                context.response().headers().remove(SESSION_HEADER);
                connections.remove(opened);
            }
        });
        context.next();
    }

    private void checkMessage(RoutingContext context) {
        Buffer body = context.body().buffer();
        JsonNode message;
        try {
            message = mapper.readTree(body == null ? new byte[0] : body.getBytes());
        } catch (IOException e) {
            malformed(context, PARSE_ERROR, Problems.from(e).detail());
            return;
        }
        Optional<String> fault = JsonRpcValidator.fault(message);
        if (fault.isPresent()) {
            malformed(context, INVALID_REQUEST, fault.get());
        } else if (context.pathParam("id") == null
                && message.isObject()
                && !(message.has("id") && message.has("method"))) {
            // With no session there is nothing for a notification or a response to act on.
            var unused = context.response().setStatusCode(202).end();
        } else if (toolSet(context) == ToolSet.CORE
                && message.path("method").asText().equals("tools/list")) {
            answer(context, message, CoreToolFormat.listing());
        } else {
            if (JsonRpcValidator.trim(message)) {
                ((RoutingContextInternal) context).setBody(Buffer.buffer(message.toString()));
            }
            context.next();
        }
    }

    /**
     * Sends a JSON-RPC reply directly, bypassing the MCP extension. This is needed to list the core tool set with its
     * shortened schemas, because the extension holds only one schema for each tool.
     */
    private void answer(RoutingContext context, JsonNode request, JsonObject result) {
        JsonObject reply = new JsonObject()
                .put("jsonrpc", "2.0")
                .put("id", mapper.convertValue(request.get("id"), Object.class))
                .put("result", result);
        String stream = context.pathParam("id");
        var unused = stream == null
                ? context.json(reply)
                : connections
                        .get(stream)
                        .send(reply)
                        .eventually(() -> context.response().setStatusCode(202).end());
    }

    private static void malformed(RoutingContext context, int code, String detail) {
        JsonObject error = new JsonObject().put("code", code).put("message", detail);
        context.response().setStatusCode(CairnException.Kind.INVALID.status());
        var unused = context.json(
                new JsonObject().put("jsonrpc", "2.0").putNull("id").put("error", error));
    }
}
