package dev.cairn.gateway.api.evolve;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.evolve.Proposal;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.evolve.ProposalStatus;
import dev.cairn.domain.evolve.ProposalView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class EvolveResource {
    public record RunRequest(
            @Nullable String space,
            @Nullable String scope,
            @Nullable Boolean dryRun) {}

    public record PolicySetting(
            @Nullable String space, @Nullable String policy) {}

    private final ApiRequest call;
    private final ProposalService proposalService;

    EvolveResource(ApiRequest call, ProposalService proposalService) {
        this.call = call;
        this.proposalService = proposalService;
    }

    @POST
    @Path("/evolve/runs")
    @Operation(summary = "Look for improvements in a scope or a whole space, check them and apply them")
    @Idempotent
    public Job startEvolveRun(@Nullable RunRequest body) {
        RunRequest request = Objects.requireNonNullElse(body, new RunRequest(null, null, null));
        Scope scope = Scope.parseFilter(request.scope());
        return proposalService.run(
                call.caller(), call.space(request.space()), scope, Boolean.TRUE.equals(request.dryRun()));
    }

    @GET
    @Path("/evolve/policy")
    @Operation(summary = "Read who promotes a space's proposals")
    public PolicySetting readEvolvePolicy() {
        return new PolicySetting(
                null,
                proposalService.policy(call.caller().readable(call.space(null))).label());
    }

    @PUT
    @Path("/evolve/policy")
    @Operation(summary = "Let verified proposals promote by themselves (automatic) or wait for a person (manual)")
    public PolicySetting setEvolvePolicy(@NotNull @Valid PolicySetting setting) {
        return new PolicySetting(
                setting.space(),
                proposalService
                        .setPolicy(call.caller(), call.space(setting.space()), setting.policy())
                        .label());
    }

    @GET
    @Path("/proposals")
    @Operation(summary = "List proposals, newest first")
    public Page<ProposalView> listProposals(@RestQuery @Nullable String scope, @RestQuery @Nullable String status) {
        ProposalStatus wanted = status == null ? null : Labelled.parse(ProposalStatus.class, "status", status);
        return proposalService.list(call.caller(), call.visibility(), Scope.parseFilter(scope), wanted, call.page());
    }

    @GET
    @Path("/proposals/{id}")
    @Operation(summary = "Read a proposal: its changes, evidence and checks")
    public ProposalView readProposal(String id) {
        return proposalService.show(call.caller(), proposalService.find(call.caller(), id));
    }

    @POST
    @Path("/proposals/{id}/promotion")
    @Operation(summary = "Check a proposal again and apply it")
    @Idempotent
    public Job promoteProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        return proposalService.promote(call.caller(), proposal);
    }

    @POST
    @Path("/proposals/{id}/rejection")
    @Operation(summary = "Turn a proposal down")
    public ProposalView rejectProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        // Only the status is stored under the idempotency key, so that no memory text is kept there. The full reply is
        // read afterwards.
        call.once(
                null,
                () -> Map.of(
                        "status",
                        proposalService.reject(call.caller(), proposal).status()));
        return readProposal(id);
    }

    @POST
    @Path("/proposals/{id}/rollback")
    @Operation(summary = "Undo a promoted proposal")
    @Idempotent
    public Job rollBackProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        return proposalService.rollBack(call.caller(), proposal);
    }
}
