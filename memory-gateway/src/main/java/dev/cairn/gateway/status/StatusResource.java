package dev.cairn.gateway.status;

import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/status")
public class StatusResource {
    private final RestCall call;
    private final Status status;

    StatusResource(RestCall call, Status status) {
        this.call = call;
        this.status = status;
    }

    @GET
    @Operation(summary = "Counts, backlog, index coverage and the models in use")
    public Status.StatusReport read() {
        return status.of(call.caller(), call.space(null));
    }
}
