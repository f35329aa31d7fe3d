package dev.cairn.gateway.console.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.work.Confirmations;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The decisions that agents have parked for a person. */
@Singleton
class ConfirmationsPage implements ConsolePage {
    private final Confirmations confirmations;
    private final Questions questions;

    ConfirmationsPage(Confirmations confirmations, Questions questions) {
        this.confirmations = confirmations;
        this.questions = questions;
    }

    /** {@code understood} are the fields of the agent's restatement. */
    record Parked(Confirmations.ConfirmationView question, List<Map.Entry<String, String>> understood) {}

    record Listing(Questions.Count count, Page<Parked> page) {}

    @Override
    public Section section() {
        return Section.REVIEW;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/review/confirmations", this::list), Route.post("/review/confirmations/:id", this::answer));
    }

    private Reply list(Visit visit) {
        Confirmations.ConfirmationList list =
                confirmations.list(visit.visibility(), null, visit.form().text("status"), visit.page());
        return Reply.page(
                "review/confirmations",
                new Listing(
                        questions.count(visit),
                        new Page<>(
                                list.items().stream()
                                        .map(ConfirmationsPage::parked)
                                        .toList(),
                                list.nextCursor())));
    }

    private Reply answer(Visit visit) {
        Form form = visit.form();
        String decision = form.required("decision");
        confirmations.resolve(
                visit.caller(),
                form.required("id"),
                decision,
                decision.equals("modify") ? form.required("reply") : form.text("reply"));
        return visit.back().saying("review_answered");
    }

    private static Parked parked(Confirmations.ConfirmationView question) {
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
