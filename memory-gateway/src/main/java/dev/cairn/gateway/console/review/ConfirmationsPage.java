package dev.cairn.gateway.console.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Page;
import dev.cairn.domain.workingmemory.ConfirmationService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The decisions that agents have parked for a person. */
@Singleton
class ConfirmationsPage implements ConsolePage {
    private final ConfirmationService confirmationService;
    private final WaitingCounts waitingCounts;

    ConfirmationsPage(ConfirmationService confirmationService, WaitingCounts waitingCounts) {
        this.confirmationService = confirmationService;
        this.waitingCounts = waitingCounts;
    }

    /** {@code understood} are the fields of the agent's restatement. */
    record Parked(ConfirmationService.ConfirmationView question, List<Map.Entry<String, String>> understood) {}

    record Listing(WaitingCounts.Count count, Page<Parked> page) {}

    @Override
    public Section section() {
        return Section.REVIEW;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/review/confirmations", this::list), Route.post("/review/confirmations/:id", this::answer));
    }

    private PageReply list(PageCall visit) {
        ConfirmationService.ConfirmationList list =
                confirmationService.list(visit.visibility(), null, visit.form().text("status"), visit.page());
        return PageReply.page(
                "review/confirmations",
                new Listing(
                        waitingCounts.count(visit),
                        new Page<>(
                                list.items().stream()
                                        .map(ConfirmationsPage::parked)
                                        .toList(),
                                list.nextCursor())));
    }

    private PageReply answer(PageCall visit) {
        Form form = visit.form();
        String decision = form.required("decision");
        confirmationService.resolve(
                visit.caller(),
                form.required("id"),
                decision,
                decision.equals("modify") ? form.required("reply") : form.text("reply"));
        return visit.back().saying("review_answered");
    }

    private static Parked parked(ConfirmationService.ConfirmationView question) {
        return new Parked(
                question,
                Stream.ofNullable(question.restatement())
                        .flatMap(JsonNode::propertyStream)
                        .map(field -> Map.entry(
                                field.getKey(),
                                field.getValue().isValueNode()
                                        ? field.getValue().asText()
                                        : field.getValue().toString()))
                        .toList());
    }
}
