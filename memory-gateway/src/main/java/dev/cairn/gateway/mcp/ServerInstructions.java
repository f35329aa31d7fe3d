package dev.cairn.gateway.mcp;

import dev.cairn.core.text.BundledFiles;
import io.quarkiverse.mcp.server.InitialResponseInfo;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Gives an MCP client the usage instructions for the tool set that it chose. */
@Singleton
class ServerInstructions implements InitialResponseInfo {
    private static final String READING = part("reading");
    private static final String WRITING = part("writing");
    private static final String TRACKING = part("tracking");

    private final CurrentVertxRequest current;

    ServerInstructions(CurrentVertxRequest current) {
        this.current = current;
    }

    @Override
    public Optional<String> instructions(String serverName) {
        return Optional.of(
                switch (McpRoutes.toolSet(current.getCurrent())) {
                    case READONLY -> READING;
                    case CORE -> READING + WRITING;
                    case STANDARD, ALL -> READING + TRACKING + WRITING;
                });
    }

    private static String part(String name) {
        return BundledFiles.text(ServerInstructions.class, "/mcp/" + name + ".md");
    }
}
