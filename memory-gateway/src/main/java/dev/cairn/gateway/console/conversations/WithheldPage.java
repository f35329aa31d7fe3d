package dev.cairn.gateway.console.conversations;

import dev.cairn.core.text.Page;
import dev.cairn.domain.conversations.WithheldService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** Lists the passages that are withheld from agents, and releases one. */
@Singleton
class WithheldPage implements ConsolePage {
    private final WithheldService withheld;

    WithheldPage(WithheldService withheld) {
        this.withheld = withheld;
    }

    record Listing(Page<WithheldService.WithheldTurn> page) {}

    @Override
    public Section section() {
        return Section.CONVERSATIONS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/conversations/withheld", this::list),
                Route.post("/conversations/:id/release", this::release));
    }

    private PageReply list(PageCall visit) {
        return PageReply.page(
                "conversations/withheld", new Listing(withheld.list(visit.caller(), visit.visibility(), visit.page())));
    }

    private PageReply release(PageCall visit) {
        visit.form().required("release");
        withheld.release(
                visit.caller(),
                visit.id("session"),
                Objects.requireNonNull(visit.form().number("release")));
        return visit.back().saying("conversations_released");
    }
}
