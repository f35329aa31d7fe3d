package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Claims.claim;
import static dev.cairn.evals.blackbox.Claims.conversation;
import static dev.cairn.evals.blackbox.Claims.held;
import static dev.cairn.evals.blackbox.Claims.memories;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The server's side of {@code cairn connect --distill}, with the test as the user's machine. */
@BlackBox
class OwnModelIT {
    private static final String FACT = "The bakery opens at seven.";

    @Test
    void anEarlierConversationIsDistilledCheckedAndSummarised(User ann) {
        assertThat(ann.job("/conversations", conversation(FACT)).text("result.distillation"))
                .isEqualTo("archived_only");
        ann.job("/evolve/runs", Body.of("scope", SCOPE));
        OwnMachine machine = OwnMachine.of(ann, 100);
        assertThat(ann.get("/llm").number("own_model.sessions_waiting")).isOne();

        machine.answer(machine.question(), "Let me think.");
        machine.answer(machine.question(), memories(claim(FACT), claim("The bakery is sold to a chain of airports.")));
        List<String> rest = machine.answerAll(Body.of("summary", "The opening hour was settled."));

        assertThat(active(ann)).containsExactly(FACT);
        assertThat(ann.get("/memories?kind=summary").body()).contains("The opening hour was settled.");
        assertThat(held(ann)).containsExactly("The bakery is sold to a chain of airports.");
        assertThat(rest)
                .hasSize(2)
                .anyMatch(data -> data.contains("\"session\""))
                .anyMatch(data -> data.contains("\"project\""));
        assertThat(List.of("own_model.sessions_waiting", "own_model.hosts.0.calls_today", "your_tokens_today"))
                .map(ann.get("/llm")::number)
                .containsExactly(0L, 4L, 0L);
    }

    @Test
    void neitherARefusalNorTheCapLosesTheRulingOnAClaim(User ann) {
        String old = ann.remember(SCOPE, "The bakery opens at six.", "key", "opening")
                .text("result.memory_id");
        OwnMachine machine = OwnMachine.of(ann, 1);
        assertThat(ann.job("/conversations", conversation(FACT)).text("result.distillation"))
                .isEqualTo("deferred");

        machine.refuse(machine.question());
        assertThat(ann.get("/llm").text("own_model.hosts.0.state")).isEqualTo("refusing");
        machine.answer(machine.question(), memories(claim(FACT, "id", "opening")));

        assertThat(machine.answerAll(Body.of())).isEmpty();
        assertThat(ann.get("/status").at("notices").toString()).contains("1 of its 1 daily calls");
        assertThat(active(ann)).containsExactly("The bakery opens at six.");

        machine.allow(100);
        JsonNode slept = machine.question();
        JsonNode ruling = machine.question();
        machine.agent()
                .post(OwnMachine.answerRoute(slept), Body.of("text", "{}"))
                .expect(404);
        machine.answer(ruling, Body.of("action", "UPDATE", "target_id", old.replaceAll("\\D", "")));
        machine.answerAll(Body.of("summary", "The opening hour was settled."));

        assertThat(active(ann)).contains(FACT).doesNotContain("The bakery opens at six.");
    }

    @Test
    void aMachineGetsOnlyItsUsersConversationsInSpacesThatAreOpenToIt(User ann, User bob) {
        String team = ann.team();
        ann.admit(team, bob, "writer");
        OwnMachine bobs = OwnMachine.of(bob, 100);
        OwnMachine anns = OwnMachine.of(ann, 100);
        bob.job("/conversations", conversation("Bob kneads the rye.").put("space", team));
        ann.post("/distillations", Body.of("since", "2020-01-01", "space", team))
                .expect(200);
        ann.converse("user:customer", "chat", Body.userTurn("A customer's own words."));
        assertThat(anns.answerAll(memories())).isEmpty();

        JsonNode question = bobs.question();
        assertThat(question.path("data").asText()).contains("Bob kneads");
        anns.agent()
                .post(OwnMachine.answerRoute(question), Body.of("text", "{}"))
                .expect(404);
        ann.put("/llm", Body.of("space", team, "allowed", false)).expect(200);
        assertThat(bobs.answerAll(memories())).isEmpty();

        ann.put("/llm", Body.of("space", team, "allowed", true)).expect(200);
        bob.job("/conversations", conversation("Bob proves the spelt.").put("space", team));
        bobs.question();
        ann.delete("/spaces/" + team + "/members/" + bob.name()).expect(204);
        assertThat(bobs.answerAll(memories())).isEmpty();
    }

    @Test
    void anErasureWithdrawsThePromptAndItsAnswer(User ann) {
        OwnMachine machine = OwnMachine.of(ann, 100);
        ann.job("/conversations", conversation("The safe's word is quokka marzipan. " + FACT));
        JsonNode before = machine.question();

        Reply erased = ann.job("/erasures", Body.of("phrases", List.of("quokka marzipan")));

        assertThat(erased.text("result.verified")).isEqualTo("true");
        machine.agent()
                .post(OwnMachine.answerRoute(before), Body.of("text", "quokka marzipan"))
                .expect(404);
        assertThat(machine.question().path("data").asText()).contains(FACT).doesNotContain("quokka");
        ann.delete(machine.route()).expect(204);
        assertThat(Claims.followUp(ann, "distillation").text("status")).isEqualTo("succeeded");
    }

    @Test
    void onlyAPersonTurnsItOnAndOnlyForATokenWithoutLimits(User ann) {
        Reply narrow = ann.post("/tokens", Body.of("name", "narrow", "scopes", List.of(SCOPE)));
        JsonNode cap = Body.of("daily_calls", 5);

        ann.agent().put("/own-models/" + narrow.text("id"), cap).expect(403);
        assertThat(ann.put("/own-models/" + narrow.text("id"), cap).problem(400))
                .contains("bound to scopes");
        assertThat(ann.agent().post("/own-models/questions", Body.of()).problem(409))
                .contains("--distill");
    }
}
