package dev.cairn.gateway.api.workingmemory;

import dev.cairn.domain.workingmemory.ConfirmationService;
import dev.cairn.domain.workingmemory.ConfirmationService.ParkDecision;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/confirmations")
public class ConfirmationResource {
    public record ConfirmationAnswer(
            @Nullable String decision, @Nullable String reply) {}

    private final ApiRequest call;
    private final ConfirmationService confirmationService;

    ConfirmationResource(ApiRequest call, ConfirmationService confirmationService) {
        this.call = call;
        this.confirmationService = confirmationService;
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Park a decision for a person")
    @Idempotent
    public ConfirmationService.ConfirmationView parkDecision(@NotNull @Valid ParkDecision request) {
        return confirmationService.park(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Operation(summary = "The parked decisions; ?status= pending or resolved")
    public ConfirmationService.ConfirmationList listConfirmations(
            @RestQuery @Nullable String scope, @RestQuery @Nullable String status) {
        return confirmationService.list(call.visibility(), scope, status, call.page());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "One parked decision, with its answer if it has one")
    public ConfirmationService.ConfirmationView readConfirmation(String id) {
        return confirmationService.read(call.caller(), id);
    }

    @POST
    @Path("/{id}/resolution")
    @Operation(summary = "Answer a parked decision")
    @Idempotent
    public ConfirmationService.ConfirmationView resolveConfirmation(
            String id, @NotNull @Valid ConfirmationAnswer answer) {
        return confirmationService.resolve(call.caller(), id, answer.decision(), answer.reply());
    }
}
