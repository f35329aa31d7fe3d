package dev.cairn.gateway.surfacing;

import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class SurfaceTool implements ToolProvider {
    private final Surfacing surfacing;

    SurfaceTool(Surfacing surfacing) {
        this.surfacing = surfacing;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                "memory_surface",
                "Check a request against remembered constraints, decisions and preferences before you act on it. Usually silent.",
                SurfaceRequest.class,
                (caller, request) -> surfacing.surface(caller, request.space(), request)));
    }
}
