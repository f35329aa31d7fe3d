package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.SurfaceRequest;
import dev.cairn.domain.context.SurfacingService;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/surface")
public class SurfaceResource {
    private final RestCall call;
    private final SurfacingService surfacingService;

    SurfaceResource(RestCall call, SurfacingService surfacingService) {
        this.call = call;
        this.surfacingService = surfacingService;
    }

    @POST
    @Operation(summary = "The memories that a message is about to go against, if any")
    public SurfacingService.Surfaced surface(@NotNull @Valid SurfaceRequest request) {
        return surfacingService.surface(call.caller(), call.space(request.space()), request);
    }
}
