package dev.cairn.gateway.api.conversations;

import dev.cairn.core.text.Page;
import dev.cairn.domain.conversations.WithheldPassageService;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

@Path("/api/v1/withheld")
public class WithheldResource {
    private final RestCall call;
    private final WithheldPassageService withheld;

    WithheldResource(RestCall call, WithheldPassageService withheld) {
        this.call = call;
        this.withheld = withheld;
    }

    @GET
    @Operation(summary = "List the turns with a passage withheld as a planted instruction (a person's token)")
    @RolesAllowed(Roles.PERSON)
    public Page<WithheldPassageService.WithheldTurn> listWithheld() {
        return withheld.list(call.caller(), call.visibility(), call.page());
    }

    @POST
    @Path("/{archiveId}/{line}/release")
    @Operation(summary = "Let a turn's withheld passages be recalled (a person's token)")
    public void releaseTurn(String archiveId, String line) {
        withheld.release(call.caller(), Fields.id("session", archiveId), (int)
                Math.min(Fields.id("turn", line), Integer.MAX_VALUE));
    }
}
