package dev.cairn.gateway.console.review;

import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.erasure.ForgetRequestDesk;
import jakarta.inject.Singleton;
import java.util.List;

/** The requests to forget that were found in conversations. Their words are hidden until a person decides. */
@Singleton
class ForgettingPage implements ConsolePage {
    private final ForgetRequestDesk desk;
    private final Questions questions;

    ForgettingPage(ForgetRequestDesk desk, Questions questions) {
        this.desk = desk;
        this.questions = questions;
    }

    record Listing(Questions.Count count, List<ForgetRequestDesk.ForgetRequestView> requests) {}

    @Override
    public Section section() {
        return Section.REVIEW;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/review/forgetting", this::list), Route.post("/review/forgetting/:id", this::answer));
    }

    private Reply list(Visit visit) {
        return Reply.page(
                "review/forgetting", new Listing(questions.count(visit), desk.list(visit.caller(), visit.spaceName())));
    }

    private Reply answer(Visit visit) {
        String id = visit.form().required("id");
        if (visit.form().has("erase")) {
            return Reply.redirect("/conversations/erasures/"
                    + desk.confirm(visit.caller(), id).id());
        }
        desk.decline(visit.caller(), id);
        return visit.back().saying("review_kept");
    }
}
