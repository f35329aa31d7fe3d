package dev.cairn.gateway.mcp;

import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.http.GatewayGuard;
import io.quarkiverse.mcp.server.http.runtime.SseMcpConnection;
import io.quarkiverse.mcp.server.runtime.ConnectionManager;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/** Ties each SSE stream to the token that opened it. */
@Singleton
class SseOwners {
    private final ConnectionManager connections;
    private final Map<String, Long> tokens = new HashMap<>();

    SseOwners(ConnectionManager connections) {
        this.connections = connections;
    }

    /** The extension opens the stream within {@code next()} and does not tell its id: it is the one with no owner. */
    synchronized void open(RoutingContext context) {
        context.next();
        tokens.keySet().removeIf(id -> !connections.has(id));
        connections.forEach(connection -> {
            if (connection instanceof SseMcpConnection) {
                tokens.putIfAbsent(connection.id(), GatewayGuard.caller(context).tokenId());
            }
        });
    }

    void check(RoutingContext context) {
        if (!owns(GatewayGuard.caller(context).tokenId(), context.pathParam("id"))) {
            throw CairnException.notFound(
                    "stream_not_found", "This token has no such stream; open /mcp/sse and initialize again.");
        }
        context.next();
    }

    private synchronized boolean owns(long tokenId, String stream) {
        return Long.valueOf(tokenId).equals(tokens.get(stream));
    }
}
