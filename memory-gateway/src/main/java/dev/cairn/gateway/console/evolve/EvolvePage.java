package dev.cairn.gateway.console.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.text.Page;
import dev.cairn.domain.evolve.Proposal;
import dev.cairn.domain.evolve.ProposalService;
import dev.cairn.domain.evolve.ProposalStatus;
import dev.cairn.domain.evolve.ProposalView;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.JobWaits;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What evolve has proposed in the space, how each check judged it, and a person's say in it. */
@Singleton
class EvolvePage implements ConsolePage {
    private final ProposalService proposalService;
    private final Database database;
    private final JobWaits jobWaits;

    EvolvePage(ProposalService proposalService, Database database, JobWaits jobWaits) {
        this.proposalService = proposalService;
        this.database = database;
        this.jobWaits = jobWaits;
    }

    record Listing(
            PromotionPolicy policy,
            List<PromotionPolicy> policies,
            List<ProposalStatus> statuses,
            @Nullable ProposalStatus status,
            Page<Shown> page) {}

    /**
     * @param survivor the text that a merge keeps, against which the others are shown
     * @param replaced the text that a new one takes the place of, against which that is shown
     */
    record Shown(
            ProposalView view,
            @Nullable String survivor,
            @Nullable String replaced) {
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

    @Override
    public Section section() {
        return Section.EVOLVE;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/evolve", this::list),
                Route.post("/evolve/runs", this::run),
                Route.post("/evolve/policy", this::setPolicy),
                Route.post("/evolve/:id/promotion", this::promote),
                Route.post("/evolve/:id/rejection", this::reject),
                Route.post("/evolve/:id/rollback", this::rollBack));
    }

    private PageReply list(PageCall visit) {
        ProposalStatus status = visit.form().choice("status", ProposalStatus.class);
        Page<Shown> page = proposalService
                .list(visit.caller(), visit.visibility(), null, status, visit.page())
                .map(views -> views.stream().map(Shown::of).toList());
        return PageReply.page(
                "evolve/list",
                new Listing(
                        proposalService.policy(visit.space()),
                        List.of(PromotionPolicy.values()),
                        List.of(ProposalStatus.values()),
                        status,
                        page));
    }

    private PageReply run(PageCall visit) {
        Job job = database.inTransaction(() -> proposalService.run(
                visit.caller(), visit.spaceName(), null, visit.form().has("dry_run")));
        return jobWaits.after(
                visit,
                job,
                done -> PageReply.redirect(Section.EVOLVE.path())
                        .saying(
                                "evolve_ran",
                                done.result(JsonNode.class)
                                        .map(result -> result.path("proposals").size())
                                        .orElse(0)));
    }

    private PageReply setPolicy(PageCall visit) {
        proposalService.setPolicy(
                visit.caller(), visit.spaceName(), visit.form().text("policy"));
        return visit.back().saying("settings_saved");
    }

    private PageReply promote(PageCall visit) {
        Job job = database.inTransaction(() -> proposalService.promote(visit.caller(), named(visit)));
        return jobWaits.after(
                visit,
                job,
                done -> visit.back()
                        .saying(
                                named(visit).status() == ProposalStatus.PROMOTED
                                        ? "evolve_promoted"
                                        : "evolve_vetoed"));
    }

    private PageReply reject(PageCall visit) {
        proposalService.reject(visit.caller(), named(visit));
        return visit.back().saying("evolve_rejected");
    }

    private PageReply rollBack(PageCall visit) {
        Job job = database.inTransaction(() -> proposalService.rollBack(visit.caller(), named(visit)));
        return jobWaits.after(visit, job, done -> visit.back().saying("evolve_rolled_back"));
    }

    private Proposal named(PageCall visit) {
        return proposalService.find(visit.caller(), visit.form().required("id"));
    }
}
