package dev.cairn.gateway.api.status;

import dev.cairn.domain.status.StatusService;
import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/status")
public class StatusResource {
    private final RestCall call;
    private final StatusService statusService;

    StatusResource(RestCall call, StatusService statusService) {
        this.call = call;
        this.statusService = statusService;
    }

    @GET
    @Operation(summary = "Counts, backlog, index coverage and the models in use")
    public StatusService.StatusReport readStatus() {
        return statusService.of(call.caller(), call.space(null));
    }
}
