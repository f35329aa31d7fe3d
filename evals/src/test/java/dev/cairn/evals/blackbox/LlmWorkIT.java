package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp.Result;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Working memory, episodes and surfacing when there is an LLM. */
@BlackBox
@Order(BlackBox.WITH_LLM)
@Tag(BlackBox.STANDALONE)
class LlmWorkIT {
    private static final String SHOP = "repo:shop";
    private static final String ROUTE = "/working-memory";
    private ScriptedLlm llm;

    @BeforeEach
    void connect(Stack stack) {
        llm = ScriptedLlm.on(stack);
    }

    @Test
    void refreshFoldsInOnlyWhatChangedAndSendsNoSecret(User ann) {
        ann.put(
                ROUTE,
                Body.of("scope", SHOP, "goal", "Ship refunds", "variables", Body.of("port", "81", "host", "db1")));
        llm.answer(
                "goal",
                "moved",
                Answer.of("{\"variables\": {\"port\": \"82\", \"host\": null}}"),
                Answer.of("{\"todos\": 3}"));
        Object[] call = {
            "scope",
            SHOP,
            "current_turn",
            7,
            "conversation_json",
            List.of(userTurn("It moved to 82. password=tr0ub4dor3x"))
        };

        assertThat(ann.mcp().call("memory_wm_refresh", call).at("changed")).hasToString("[\"variables\"]");
        assertThat(llm.requests("tr0ub4dor")).isEmpty();
        ann.post(ROUTE + "/refresh", Body.of(call)).problem(503);
        Reply read = ann.get(ROUTE + "?scope=" + SHOP);
        assertThat(read.text("block")).contains("Ship refunds", "port = 82").doesNotContain("db1");
        assertThat(read.number("turn_watermark")).isEqualTo(7);

        ann.put("/llm", Body.of("allowed", false)).expect(200);
        assertThat(ann.mcp().call("memory_wm_refresh", call).text("status")).isEqualTo("skipped");
    }

    @Test
    void refreshNeverOverwritesAWriteThatCameMeanwhile(User ann) {
        llm.when(request -> request.asksFor("goal"), request -> {
            ann.put(ROUTE, Body.of("scope", SHOP, "goal", "The agent's"));
            return Answer.of(Body.of("goal", "The model's"));
        });

        ann.post(ROUTE + "/refresh", Body.of("scope", SHOP, "conversation_json", List.of(userTurn("New plan."))))
                .problem(409);
        assertThat(ann.get(ROUTE + "?scope=" + SHOP).text("working_memory.goal"))
                .isEqualTo("The agent's");
    }

    @Test
    void sessionIsDistilledWithItsWorkingMemoryAndTheTodosThatItFinished(User ann) {
        ann.put(
                ROUTE,
                Body.of(
                        "scope",
                        SHOP,
                        "goal",
                        "Ship refunds",
                        "todos",
                        List.of(Body.of("content", "Pick a queue", "status", "done"))));

        ann.job(
                ROUTE + "/session-end",
                Body.of("scope", SHOP, "conversation_json", List.of(userTurn("We take the second one."))));

        assertThat(llm.requests("the second one").get(0).data()).contains("Ship refunds", "Pick a queue");
    }

    @Test
    void episodeDropsWhatTheModelMadeUpAndKeepsWhatItMissed(User ann) {
        llm.answer(
                "title",
                "8443",
                Answer.of(Body.of("title", "Staging", "details", List.of("Staging port: 8443", "Admin port: 9999"))));

        Result packed = ann.mcp()
                .call(
                        "memory_episode_pack",
                        "scope",
                        SHOP,
                        "conversation_json",
                        List.of(userTurn("Staging is on 8443. The ticket is PAY-77.")));

        assertThat(packed.at("card.details")).hasToString("[\"Staging port: 8443\",\"The ticket is PAY-77.\"]");
    }

    @Test
    void cueLeadsTheJudgeToAMemoryThatSharesNoWord(User ann) {
        String id = ann.remember(SHOP, "Priya has a severe peanut allergy.").text("result.memory_id");
        llm.answer("cues", "satay", Answer.of(Body.of("cues", List.of("peanut allergy"))));
        llm.answer(
                "surface",
                "Priya",
                Answer.of(Body.of("surface", List.of(Body.of("id", id, "why", "Satay has \"peanuts\".")))));

        Reply surfaced = surface(ann, "Get satay for the offsite.");

        assertThat(surfaced.text("judged_by")).isEqualTo("llm");
        assertThat(surfaced.text("block")).contains("Priya", "&quot;peanuts&quot;");
    }

    @Test
    void rulesStandInForAModelThatStallsOrInventsAMemory(User ann) {
        ann.remember(SHOP, "Never deploy to production on Fridays.", "kind", "constraint");
        CompletableFuture<Answer> stalled = new CompletableFuture<>();
        llm.answer("cues", "Friday", Answer.of(Body.of("cues", List.of())));
        llm.answer("surface", "Friday", Answer.of(Body.of("surface", List.of(Body.of("id", "0")))));
        llm.when(request -> request.data().contains("noon"), request -> stalled.join());

        Reply invented = surface(ann, "Deploy to production on Friday.");
        Reply late = surface(ann, "Deploy to production on Friday at noon.");
        stalled.complete(Answer.of("{}"));

        assertThat(List.of(invented.text("fallback"), late.text("fallback")))
                .containsExactly("llm_reply_unusable", "llm_timed_out");
        assertThat(List.of(invented.text("decision"), late.text("decision"))).containsOnly("surface");
    }

    private static Reply surface(User user, String message) {
        return user.post("/surface", Body.of("scope", SHOP, "message", message)).expect(200);
    }
}
