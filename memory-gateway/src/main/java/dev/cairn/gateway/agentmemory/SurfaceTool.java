package dev.cairn.gateway.agentmemory;

import dev.cairn.domain.context.SurfaceRequest;
import dev.cairn.domain.context.SurfacingService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class SurfaceTool implements ToolProvider {
    private final SurfacingService surfacingService;

    SurfaceTool(SurfacingService surfacingService) {
        this.surfacingService = surfacingService;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(Tool.reading(
                "memory_surface",
                "Check a request against remembered constraints, decisions and preferences before you act on it. Usually silent.",
                SurfaceRequest.class,
                (caller, request) -> surfacingService.surface(caller, request.space(), request)));
    }
}
