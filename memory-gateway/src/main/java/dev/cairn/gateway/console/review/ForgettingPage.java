package dev.cairn.gateway.console.review;

import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import jakarta.inject.Singleton;
import java.util.List;

/** The requests to forget that were found in conversations. Their words are hidden until a person decides. */
@Singleton
class ForgettingPage implements ConsolePage {
    private final ForgetRequestService forgetRequestService;
    private final WaitingCounts waitingCounts;

    ForgettingPage(ForgetRequestService forgetRequestService, WaitingCounts waitingCounts) {
        this.forgetRequestService = forgetRequestService;
        this.waitingCounts = waitingCounts;
    }

    record Listing(WaitingCounts.Count count, List<ForgetRequestService.ForgetRequestView> requests) {}

    @Override
    public Section section() {
        return Section.REVIEW;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/review/forgetting", this::list), Route.post("/review/forgetting/:id", this::answer));
    }

    private PageReply list(PageCall visit) {
        return PageReply.page(
                "review/forgetting",
                new Listing(waitingCounts.count(visit), forgetRequestService.list(visit.caller(), visit.spaceName())));
    }

    private PageReply answer(PageCall visit) {
        String id = visit.form().required("id");
        if (visit.form().has("erase")) {
            return PageReply.redirect("/conversations/erasures/"
                    + forgetRequestService.confirm(visit.caller(), id).id());
        }
        forgetRequestService.decline(visit.caller(), id);
        return visit.back().saying("review_kept");
    }
}
