package dev.cairn.gateway.console.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.text.Page;
import dev.cairn.domain.evolve.Proposal;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.evolve.ProposalStatus;
import dev.cairn.domain.evolve.ProposalView;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * Shows the improvements that Cairn proposes for the space's memories, with the results of checking them. A person can
 * promote (apply), reject or roll back each proposal.
 */
@Path("/evolve")
@RolesAllowed(Roles.PERSON)
public class EvolvePage extends ConsolePage {
    private final ProposalService proposals;

    EvolvePage(ProposalService proposals) {
        this.proposals = proposals;
    }

    @CheckedTemplate(basePath = "evolve")
    static class Templates {
        static native TemplateInstance list(
                PromotionPolicy policy,
                List<PromotionPolicy> policies,
                List<ProposalStatus> statuses,
                @Nullable ProposalStatus status,
                Page<Shown> page);
    }

    /**
     * A proposal, with the texts that its diffs are made against.
     *
     * @param survivor if the proposal merges memories, the text of the memory that stays
     * @param replaced if the proposal ends exactly one memory, that memory's text
     */
    public record Shown(
            ProposalView view,
            @Nullable String survivor,
            @Nullable String replaced) {
        /**
         * Whether the proposal can be applied. Besides the view's own conditions, none of the texts that it would
         * change or write may have been erased.
         */
        public boolean promotable() {
            return view.promotable() && view.changes().stream().allMatch(change -> change.content() != null);
        }

        static Shown of(ProposalView view) {
            String survivor = view.changes().stream()
                    .filter(change -> change.before() != null
                            && change.before().status() == change.after().status())
                    .map(ProposalView.MemoryChange::content)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            List<String> leaving = view.changes().stream()
                    .filter(change -> change.before() != null
                            && change.before().status() != change.after().status())
                    .map(ProposalView.MemoryChange::content)
                    .filter(Objects::nonNull)
                    .toList();
            return new Shown(
                    view, view.changes().size() > 1 ? survivor : null, leaving.size() == 1 ? leaving.get(0) : null);
        }
    }

    @GET
    public TemplateInstance list(@RestQuery("status") @Nullable ProposalStatus chosen) {
        Page<Shown> page = proposals
                .list(call.caller(), call.visibility(), null, chosen, call.paging())
                .map(views -> views.stream().map(Shown::of).toList());
        return Templates.list(
                proposals.policy(call.space()),
                List.of(PromotionPolicy.values()),
                List.of(ProposalStatus.values()),
                chosen,
                page);
    }

    @POST
    @Path("runs")
    @Blocking
    public Uni<Response> run(@RestForm("dry_run") boolean dryRun) {
        return jobWaiter.after(proposals.run(call.caller(), call.spaceName(), null, dryRun), done -> {
            int made = done.result(JsonNode.class)
                    .map(result -> result.path("proposals").size())
                    .orElse(0);
            return redirects.to("/evolve", made == 1 ? "evolve_ran_one" : "evolve_ran", made);
        });
    }

    @POST
    @Path("policy")
    public Response setPolicy(@RestForm @Nullable String policy) {
        proposals.setPolicy(call.caller(), call.spaceName(), policy);
        return redirects.back("settings_saved");
    }

    @POST
    @Path("{id}/promotion")
    @Blocking
    public Uni<Response> promote(@RestPath String id) {
        return jobWaiter.after(
                proposals.promote(call.caller(), find(id)),
                done -> redirects.back(
                        find(id).status() == ProposalStatus.PROMOTED ? "evolve_promoted" : "evolve_vetoed"));
    }

    @POST
    @Path("{id}/rejection")
    public Response reject(@RestPath String id) {
        proposals.reject(call.caller(), find(id));
        return redirects.back("evolve_rejected");
    }

    @POST
    @Path("{id}/rollback")
    @Blocking
    public Uni<Response> rollBack(@RestPath String id) {
        return jobWaiter.after(
                proposals.rollBack(call.caller(), find(id)), done -> redirects.back("evolve_rolled_back"));
    }

    private Proposal find(String id) {
        return proposals.find(call.caller(), id);
    }
}
