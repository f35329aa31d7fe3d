package dev.cairn.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import io.quarkiverse.mcp.server.McpConnection;
import io.quarkiverse.mcp.server.ToolFilter;
import io.quarkiverse.mcp.server.ToolManager;
import io.quarkus.arc.All;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.json.JsonObject;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Registers every provider's tools with the MCP server, and shows each client the set that it asked for. */
@Singleton
class ToolCatalogue implements ToolFilter {
    private final Map<String, Tool<?>> tools = new TreeMap<>();
    private final CurrentVertxRequest current;

    ToolCatalogue(@All List<ToolProvider> providers, CurrentVertxRequest current) {
        providers.stream().flatMap(provider -> provider.tools().stream()).forEach(tool -> tools.put(tool.name(), tool));
        this.current = current;
    }

    void register(@Observes StartupEvent event, ToolManager server, ToolArguments arguments, ToolCallHandler calls) {
        tools.values()
                .forEach(tool -> server.newTool(tool.name())
                        .setDescription(tool.description())
                        .setInputSchema(new JsonObject(arguments.schema(tool).toString()))
                        .setAnnotations(annotations(tool))
                        .setAsyncHandler(call -> calls.call(tool, current.getCurrent(), json(call.args())))
                        .register());
    }

    @Override
    public boolean test(ToolManager.ToolInfo info, McpConnection connection) {
        Tool<?> tool = tools.get(info.name());
        return tool != null && McpRoutes.toolSet(current.getCurrent()).offers(tool);
    }

    private static JsonNode json(Map<String, Object> arguments) {
        return Json.read(new JsonObject(arguments).encode(), JsonNode.class);
    }

    private static ToolManager.ToolAnnotations annotations(Tool<?> tool) {
        boolean reads = tool.access() == Tool.Access.READS;
        return new ToolManager.ToolAnnotations(
                tool.name().replace('_', ' '), reads, tool.access() == Tool.Access.DESTROYS, reads, false);
    }
}
