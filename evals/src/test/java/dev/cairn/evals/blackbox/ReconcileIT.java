package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Claims.claim;
import static dev.cairn.evals.blackbox.Claims.conversation;
import static dev.cairn.evals.blackbox.Claims.followUp;
import static dev.cairn.evals.blackbox.Claims.held;
import static dev.cairn.evals.blackbox.Claims.listed;
import static dev.cairn.evals.blackbox.Claims.memories;
import static dev.cairn.evals.blackbox.Claims.pendingReviews;
import static dev.cairn.evals.blackbox.Claims.say;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@BlackBox
@Order(BlackBox.WITH_LLM)
class ReconcileIT {
    private static final String MYSQL = "The orders database is MySQL.";
    private static final String POSTGRES = "The orders database is PostgreSQL.";

    private ScriptedLlm llm;

    @BeforeAll
    static void useLlm(Stack stack) {
        ScriptedLlm.on(stack);
    }

    @BeforeEach
    void script(Stack stack) {
        llm = ScriptedLlm.on(stack);
    }

    @Test
    void addKeepsBoth(User ann) {
        say(llm, ann, "2024-01-10", MYSQL);
        rule("ADD");
        say(llm, ann, "2024-02-10", "The orders archive database is ClickHouse.");

        assertThat(llm.requests("neighbours")).hasSize(1);
        assertThat(active(ann)).hasSize(2);
        assertThat(pendingReviews(ann)).isZero();
    }

    @Test
    void anApprovedClaimEndsWhatItReplaces(User ann) {
        ann.remember("global", MYSQL);
        String moved = "Orders were moved into a PostgreSQL database, for the sake of transactions.";
        String item = ann.job("/memories", Body.of("scope", "global", "content", moved, "confidence", "low"))
                .text("result.review_id");
        rule("UPDATE");

        ann.post("/reviews/" + item + "/resolution", Body.of("action", "approve"))
                .expect(200);

        await().atMost(Stack.PATIENCE)
                .until(() -> ann.get("/memories").each("items", "content").equals(List.of(moved)));
    }

    @Test
    void updateMakesAVersion(User ann) {
        String id = say(llm, ann, "2024-01-10", MYSQL).text("result.report.memory_ids.0");
        rule("UPDATE");

        assertThat(say(llm, ann, "2024-02-10", POSTGRES).number("result.report.reconcile.update"))
                .isOne();
        assertThat(active(ann)).containsExactly(POSTGRES);
        assertThat(ann.get("/memories/" + id + "/versions").each("items", "content"))
                .containsExactly(MYSQL, POSTGRES);
    }

    @Test
    void deleteEndsTheOldFactAndKeepsItsPast(User ann) {
        String gone = "The orders database is no longer MySQL.";
        say(llm, ann, "2024-01-10", MYSQL);
        rule("DELETE");
        say(llm, ann, "2024-02-10", gone);

        assertThat(active(ann)).containsExactly(gone);
        assertThat(listed(ann, "archived").text("items.0.valid_to")).isEqualTo("2024-02-10T00:00:00Z");
    }

    @Test
    void noopAddsEvidenceButNeverHidesAnotherFigure(User ann) {
        say(llm, ann, "2024-01-10", "Backups are kept for 30 days.");
        rule("NOOP");
        say(llm, ann, "2024-02-10", "We retain each backup for 30 days.");
        say(llm, ann, "2024-03-10", "Backups are kept for 90 days.");

        assertThat(active(ann)).containsExactly("Backups are kept for 30 days.");
        assertThat(listed(ann, "active").at("items.0.evidence")).hasSize(2);
        assertThat(held(ann)).containsExactly("Backups are kept for 90 days.");
    }

    @Test
    void aConflictOrATargetThatWasNotShownGoesToReview(User ann) {
        String elsewhere = ann.remember("global", MYSQL).text("result.memory_id");
        say(llm, ann, "2024-01-10", MYSQL);
        rule("CONFLICT");
        say(llm, ann, "2024-02-10", POSTGRES);
        llm.answer("decisions", "", Answer.of(Body.of("action", "UPDATE", "target_id", elsewhere)));
        say(llm, ann, "2024-03-10", "The orders database is Oracle.");

        assertThat(active(ann)).containsExactly(MYSQL);
        assertThat(held(ann)).hasSize(2);
        assertThat(ann.get("/memories/" + elsewhere).text("content")).isEqualTo(MYSQL);
    }

    @Test
    void withNoUsableRulingBothStayAndAPersonIsAsked(User ann) {
        say(llm, ann, "2024-01-10", MYSQL);
        llm.answer("decisions", "", Answer.of("They look alike to me."));
        say(llm, ann, "2024-02-10", POSTGRES);

        assertThat(followUp(ann, "near_miss").text("result.settlement")).isEqualTo("left_for_review");
        assertThat(active(ann)).containsExactlyInAnyOrder(MYSQL, POSTGRES);
        assertThat(pendingReviews(ann)).isOne();
    }

    @Test
    void anOlderConversationDoesNotDisplaceANewerFact(User ann) {
        String id = say(llm, ann, "2024-06-01", POSTGRES).text("result.report.memory_ids.0");
        rule("UPDATE");
        say(llm, ann, "2024-01-10", MYSQL);
        say(llm, ann, "2024-02-10", "From next summer the orders database is Oracle.", "valid_from", "2024-07-01");
        rule("DELETE");
        say(llm, ann, "2024-03-10", "The orders database is not PostgreSQL.");

        assertThat(active(ann)).containsExactly(POSTGRES);
        assertThat(ann.get("/memories/" + id + "/versions").each("items", "content"))
                .containsExactly(MYSQL, POSTGRES);
    }

    @Test
    void aLaterWordWinsThoughItDatesTheChangeEarlier(User ann) {
        say(llm, ann, "2024-06-01", MYSQL);
        rule("UPDATE");
        say(llm, ann, "2024-06-10", POSTGRES, "valid_from", "2024-05-01");

        assertThat(active(ann)).containsExactly(POSTGRES);
    }

    @Test
    void aChangeWithinOneConversationEndsOnItsLastValue(User ann) {
        llm.answer("memories", MYSQL, Answer.of(memories(claim(POSTGRES, "evidence_turns", 2), claim(MYSQL))));
        rule("UPDATE");
        ann.converse(SCOPE, "s", userTurn(MYSQL), userTurn("Correction. " + POSTGRES));

        assertThat(active(ann)).containsExactly(POSTGRES);
    }

    @Test
    void severalCandidatesShareOneCall(User ann) {
        String friday = "Invoices are sent each Friday.";
        say(llm, ann, "2024-01-10", MYSQL);
        say(llm, ann, "2024-01-11", "Invoices are sent each Monday.");
        llm.answer("memories", POSTGRES, Answer.of(memories(claim(POSTGRES), claim(friday))));
        rule("UPDATE");
        ann.job("/conversations", conversation(POSTGRES + " " + friday));

        assertThat(active(ann)).containsExactlyInAnyOrder(POSTGRES, friday);
        assertThat(llm.requests("neighbours")).hasSize(1);
    }

    @Test
    void aPersonsEditDuringTheRulingIsNotOverridden(User ann) {
        String edited = "The orders database is MariaDB.";
        String id = say(llm, ann, "2024-01-10", MYSQL).text("result.report.memory_ids.0");
        Answer update = Answer.of(Body.of("action", "UPDATE", "target_id", id));
        llm.answer("decisions", edited, update);
        llm.when(request -> request.asksFor("decisions") && request.data().contains(MYSQL), request -> {
            ann.patch("/memories/" + id, Body.of("content", edited)).expect(200);
            return update;
        });
        say(llm, ann, "2099-01-01", POSTGRES);

        assertThat(ann.get("/memories/" + id + "/versions").each("items", "content"))
                .containsExactly(MYSQL, edited);
        assertThat(held(ann)).containsExactly(POSTGRES);
    }

    @Test
    void concurrentDuplicatesEndAsOneMemory(User ann) {
        List<String> wordings = List.of(MYSQL, MYSQL, "Orders are stored in a MySQL database.");
        Phaser together = new Phaser(wordings.size());
        llm.when(request -> request.asksFor("memories"), request -> {
            together.arriveAndAwaitAdvance();
            return Answer.of(memories(claim(request.data().contains(MYSQL) ? MYSQL : wordings.get(2))));
        });
        rule("NOOP");

        List<Reply> accepted = Stream.of(0, 1, 2)
                .map(n ->
                        ann.post("/conversations", conversation(wordings.get(n)).put("session_id", "s" + n)))
                .toList();
        accepted.forEach(ann::succeeded);

        assertThat(active(ann)).hasSize(1);
        assertThat(listed(ann, "active").at("items.0.evidence")).hasSize(3);
    }

    @Test
    void theLlmSettlesAFlaggedNearMissUnlessBothHaveKeys(User ann, User bob) {
        rule("UPDATE");
        ann.remember(SCOPE, MYSQL);
        ann.remember(SCOPE, POSTGRES);
        bob.remember(SCOPE, MYSQL, "key", "old-db");
        bob.remember(SCOPE, POSTGRES, "key", "new-db");

        assertThat(followUp(ann, "near_miss").text("result.settlement")).isEqualTo("superseded");
        assertThat(active(ann)).containsExactly(POSTGRES);
        assertThat(pendingReviews(ann)).isZero();
        assertThat(followUp(bob, "near_miss").text("result.settlement")).isEqualTo("left_for_review");
        assertThat(active(bob)).hasSize(2);
    }

    @Test
    void aChangeIsPropagatedOneHop(User ann) {
        Map<String, String> verdicts = Map.of(
                "Dump the orders database with mysqldump.", "INVALIDATED",
                "Tune slow MySQL queries by reading their plan.", "NEEDS_REVISION",
                "Announce database maintenance a day ahead.", "UNAFFECTED");
        rule("ADD");
        verdicts.keySet().forEach(advice -> ann.remember(SCOPE, advice, "kind", "procedure"));
        ann.remember(SCOPE, MYSQL, "key", "db");
        llm.when(
                request -> request.asksFor("verdicts"),
                request -> Answer.of(Body.of(
                        "verdicts",
                        request.at("dependents")
                                .valueStream()
                                .map(shown -> Body.of(
                                        "id",
                                        shown.get("id"),
                                        "verdict",
                                        verdicts.get(shown.get("content").asText())))
                                .toList())));

        ann.remember(SCOPE, POSTGRES, "key", "db");

        Reply job = followUp(ann, "propagation");
        assertThat(List.of("invalidated", "flagged", "unaffected"))
                .allSatisfy(outcome -> assertThat(job.at("result." + outcome)).hasSize(1));
        assertThat(listed(ann, "archived").each("items", "content"))
                .containsExactly("Dump the orders database with mysqldump.");
        assertThat(pendingReviews(ann)).isOne();
        assertThat(ann.get("/jobs").each("items", "kind")).containsOnlyOnce("propagation");
    }

    /** Has the LLM choose this action for every candidate, aimed at its nearest neighbour. */
    private void rule(String action) {
        llm.when(request -> request.asksFor("decisions"), request -> {
            List<? extends JsonNode> decisions = request.at("candidates")
                    .valueStream()
                    .map(candidate -> Body.of(
                            "index",
                            candidate.get("index"),
                            "action",
                            action,
                            "target_id",
                            candidate.at("/neighbours/0/id")))
                    .toList();
            return Answer.of(Body.of("decisions", decisions));
        });
    }
}
