package dev.cairn.gateway.api.evolve;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.evolve.Proposal;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.evolve.ProposalStatus;
import dev.cairn.domain.evolve.ProposalView;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.jobs.Job;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/proposals")
public class ProposalResource {
    private final RestCall call;
    private final ProposalService proposalService;

    ProposalResource(RestCall call, ProposalService proposalService) {
        this.call = call;
        this.proposalService = proposalService;
    }

    @GET
    @Operation(summary = "List proposals, newest first")
    public Page<ProposalView> listProposals(@RestQuery @Nullable String scope, @RestQuery @Nullable String status) {
        ProposalStatus wanted = status == null ? null : Labelled.parse(ProposalStatus.class, "status", status);
        return proposalService.list(call.caller(), call.visibility(), Scope.parseFilter(scope), wanted, call.page());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a proposal: its changes, evidence and checks")
    public ProposalView readProposal(String id) {
        return proposalService.show(call.caller(), proposalService.find(call.caller(), id));
    }

    @POST
    @Path("/{id}/promotion")
    @Operation(summary = "Check a proposal again and apply it")
    @Idempotent
    public Job promoteProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        return proposalService.promote(call.caller(), proposal);
    }

    @POST
    @Path("/{id}/rejection")
    @Operation(summary = "Turn a proposal down")
    public ProposalView rejectProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        // The reply is read afresh, so that no text is kept with an idempotency key.
        call.once(
                null,
                () -> Map.of(
                        "status",
                        proposalService.reject(call.caller(), proposal).status()));
        return readProposal(id);
    }

    @POST
    @Path("/{id}/rollback")
    @Operation(summary = "Undo a promoted proposal")
    @Idempotent
    public Job rollBackProposal(String id) {
        Proposal proposal = proposalService.find(call.caller(), id);
        return proposalService.rollBack(call.caller(), proposal);
    }
}
