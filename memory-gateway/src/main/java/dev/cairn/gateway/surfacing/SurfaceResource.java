package dev.cairn.gateway.surfacing;

import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/surface")
public class SurfaceResource {
    private final RestCall call;
    private final Surfacing surfacing;

    SurfaceResource(RestCall call, Surfacing surfacing) {
        this.call = call;
        this.surfacing = surfacing;
    }

    @POST
    @Operation(summary = "The memories that a message is about to go against, if any")
    public Surfacing.Surfaced surface(@Nullable SurfaceRequest body) {
        SurfaceRequest request = RestCall.body(body);
        return surfacing.surface(call.caller(), call.space(request.space()), request);
    }
}
