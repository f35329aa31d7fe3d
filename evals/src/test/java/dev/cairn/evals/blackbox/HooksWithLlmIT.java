package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Shop.DECISION;
import static dev.cairn.evals.blackbox.Shop.QUESTION;
import static dev.cairn.evals.blackbox.Shop.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Chat;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(BlackBox.WITH_LLM)
class HooksWithLlmIT {
    private static final String ASIDE = "By the way, my dentist appointment is on Thursday.";

    private static ScriptedLlm llm;

    @BeforeAll
    static void useLlm(Stack stack) {
        llm = ScriptedLlm.on(stack);
    }

    @Test
    void codexReceivesTheDecisionNotesAndTaskAndATeammateOnlyTheDecision(User ann, User bob, Stack stack)
            throws IOException {
        String team = ann.team();
        ann.admit(team, bob, "reader");
        llm.answer("memories", DECISION, Answer.of(Claims.memories(Claims.claim(DECISION, "kind", "decision"))));
        llm.answer("goal", ASIDE, Answer.of(Body.of("goal", "Give refunds their own table")));
        llm.answer(
                "next_action",
                ASIDE,
                Answer.of(Body.of("objective", "Move the orders over", "next_action", "Write the refunds migration")));
        llm.answer("cues", QUESTION, Answer.of(Body.of("cues", List.of("orders database"))));
        llm.when(
                request -> request.asksFor("surface") && request.data().contains(QUESTION),
                request -> Answer.of(Body.of(
                        "surface",
                        List.of(Body.of("id", request.text("memories.0.id"), "why", "It names the database.")))));
        Laptop laptop = Laptop.of(ann, stack);
        laptop.open("claude-code", laptop.clone("shop", Shop.SSH))
                .say(DECISION, "Understood.", ASIDE, "Noted.", "Start on the schema.", "The orders table is done.")
                .stop();
        await().atMost(Stack.PATIENCE)
                .until(() -> !ann.get("/tasks").at("items").isEmpty()
                        && !ann.get("/memories?scope=" + SCOPE).at("items").isEmpty());

        Chat codex = laptop.open("codex", laptop.clone("second-clone", Shop.HTTPS));

        assertThat(codex.start())
                .contains(
                        DECISION,
                        "Give refunds their own table",
                        "unconfirmed=\"true\"",
                        "Write the refunds migration");
        Object judged = Body.of("host", "codex", "scope", SCOPE, "prompt", QUESTION, "judged", true);
        assertThat(ann.post("/hooks/prompt", Body.of("host", "codex", "scope", SCOPE, "prompt", QUESTION))
                        .text("block"))
                .contains(DECISION)
                .doesNotContain("It names the database.");
        assertThat(ann.post("/hooks/prompt", judged).text("block")).contains(DECISION, "It names the database.");

        Laptop bobs = Laptop.of(bob, stack);
        Chat teammate = bobs.open("codex", bobs.clone("shop", Shop.HTTPS));
        assertThat(teammate.start()).doesNotContain("PostgreSQL");
        ann.cli().run("share", SCOPE, "--to", team, "--yes").expect(0);
        await().atMost(Stack.PATIENCE)
                .until(() -> !bob.get("/memories?scope=" + SCOPE).at("items").isEmpty());
        assertThat(teammate.start() + teammate.prompt("When is the dentist appointment, Thursday?"))
                .contains(DECISION)
                .doesNotContain("dentist", "refunds migration", "their own table");
        assertThat(bob.search("*", "dentist appointment orders table").each("hits", "type"))
                .doesNotContain("turn");
        assertThat(codex.start()).containsOnlyOnce(DECISION);
    }

    @Test
    void idleCheckpointNeverClosesATaskAndHistoryGetsNone(User ann) {
        String task = ann.post(
                        "/tasks/begin",
                        Body.of("workspace_path", "/shop", "project", "acme-shop", "objective", "Ship the otter page"))
                .text("workstream_id");
        llm.answer(
                "next_action",
                "otter",
                Answer.of(Body.of(
                        "task",
                        task,
                        "objective",
                        "Something else",
                        "status",
                        "completed",
                        "action",
                        "complete",
                        "current_step",
                        "All of it is done",
                        "next_action",
                        "Nothing")));

        capture(ann, "The otter page of last year.", false);
        capture(ann, "The otter page is finished, thanks.", true);

        await().atMost(Stack.PATIENCE).until(() -> ann.get("/tasks/" + task).number("checkpoint_revision") == 2);
        Reply saved = ann.get("/tasks/" + task);
        assertThat(List.of(
                        saved.text("status"),
                        saved.text("action"),
                        saved.text("objective"),
                        saved.text("current_step")))
                .containsExactly("open", "autosave", "Ship the otter page", "All of it is done");
        assertThat(llm.requests("last year"))
                .noneMatch(request -> request.asksFor("next_action") || request.asksFor("goal"));
    }

    private static void capture(User user, String words, boolean live) {
        user.post(
                        "/hooks/stop",
                        Body.of(
                                "host",
                                "codex",
                                "scope",
                                SCOPE,
                                "session_id",
                                words,
                                "live",
                                live,
                                "turns",
                                List.of(Body.userTurn(words))))
                .expect(202);
    }
}
