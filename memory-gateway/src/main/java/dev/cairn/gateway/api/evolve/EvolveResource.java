package dev.cairn.gateway.api.evolve;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/evolve")
public class EvolveResource {
    public record RunRequest(
            @Nullable String space,
            @Nullable String scope,
            @Nullable Boolean dryRun) {}

    public record PolicySetting(
            @Nullable String space, @Nullable String policy) {}

    private final RestCall call;
    private final ProposalService proposalService;

    EvolveResource(RestCall call, ProposalService proposalService) {
        this.call = call;
        this.proposalService = proposalService;
    }

    @POST
    @Path("/runs")
    @Operation(summary = "Look for improvements in a scope or a whole space, check them and apply them")
    @Idempotent
    public Job startEvolveRun(@Nullable RunRequest body) {
        RunRequest request = Objects.requireNonNullElse(body, new RunRequest(null, null, null));
        Scope scope = Scope.parseFilter(request.scope());
        return proposalService.run(
                call.caller(), call.space(request.space()), scope, Boolean.TRUE.equals(request.dryRun()));
    }

    @GET
    @Path("/policy")
    @Operation(summary = "Read who promotes a space's proposals")
    public PolicySetting readEvolvePolicy() {
        return new PolicySetting(
                null,
                proposalService.policy(call.caller().readable(call.space(null))).label());
    }

    @PUT
    @Path("/policy")
    @Operation(summary = "Let verified proposals promote by themselves (automatic) or wait for a person (manual)")
    public PolicySetting setEvolvePolicy(@NotNull @Valid PolicySetting setting) {
        return new PolicySetting(
                setting.space(),
                proposalService
                        .setPolicy(call.caller(), call.space(setting.space()), setting.policy())
                        .label());
    }
}
