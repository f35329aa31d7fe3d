package dev.cairn.gateway.mcp;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.gateway.security.CurrentCaller;
import io.quarkiverse.mcp.server.http.runtime.SseMcpConnection;
import io.quarkiverse.mcp.server.runtime.ConnectionManager;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jboss.logging.Logger;

/** Ties each SSE stream to the token that opened it, and ends it when that token is revoked or expires. */
@Singleton
class SseStreamGuard {
    private static final Duration SWEEP = Duration.ofSeconds(1);
    private static final Logger LOG = Logger.getLogger(SseStreamGuard.class);

    private record Owner(long tokenId, HttpServerResponse stream) {}

    private final ConnectionManager connections;
    private final TokenService tokens;
    private final Map<String, Owner> owners = new HashMap<>();

    SseStreamGuard(ConnectionManager connections, TokenService tokens) {
        this.connections = connections;
        this.tokens = tokens;
    }

    /** Checks the open streams against the database every second, since a token may be revoked on another replica. */
    void watch(@Observes StartupEvent event, Vertx vertx) {
        vertx.setPeriodic(SWEEP.toMillis(), timer -> {
            var unused = vertx.executeBlocking(this::endOrphans)
                    .onFailure(failure -> LOG.debug(ExceptionLogFormatter.trace(failure)));
        });
    }

    /**
     * Opens a stream and records its owner. The MCP extension does not return the new stream's id, so the new stream is
     * recognised as the only one that has no owner yet.
     */
    synchronized void open(RoutingContext context) {
        context.next();
        connections.forEach(connection -> {
            if (connection instanceof SseMcpConnection) {
                owners.putIfAbsent(
                        connection.id(), new Owner(CurrentCaller.of(context).tokenId(), context.response()));
            }
        });
    }

    void check(RoutingContext context) {
        if (!owns(CurrentCaller.of(context).tokenId(), context.pathParam("id"))) {
            throw CairnException.notFound(
                    "stream_not_found", "This token has no such stream; open /mcp/sse and initialize again.");
        }
        context.next();
    }

    private int endOrphans() {
        Map<String, Owner> open = stillOpen();
        if (!open.isEmpty()) {
            Set<Long> valid =
                    tokens.validAmong(open.values().stream().map(Owner::tokenId).toList());
            open.values().removeIf(owner -> valid.contains(owner.tokenId()));
        }
        open.forEach((id, owner) -> {
            connections.remove(id);
            var unused = owner.stream().end();
        });
        return open.size();
    }

    private synchronized Map<String, Owner> stillOpen() {
        owners.keySet().removeIf(id -> !connections.has(id));
        return new HashMap<>(owners);
    }

    private synchronized boolean owns(long tokenId, String stream) {
        Owner owner = owners.get(stream);
        return owner != null && owner.tokenId() == tokenId;
    }
}
