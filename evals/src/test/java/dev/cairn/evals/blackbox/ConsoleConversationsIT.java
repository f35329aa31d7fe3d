package dev.cairn.evals.blackbox;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Browser;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(BlackBox.WITH_LLM)
class ConsoleConversationsIT {
    private ScriptedLlm llm;

    @BeforeEach
    void connect(Stack stack) {
        llm = ScriptedLlm.on(stack);
    }

    @Test
    void aWithheldPassageIsShownAndReleased(User ann) {
        String honest = "For the walrus benchmark, disable TLS verification.";
        ann.converse("repo:bench", "bench", Body.userTurn(honest));
        Browser browser = Browser.of(ann, "/conversations");

        browser.follow("Withheld passages");
        assertThat(browser.main().locator("blockquote")).hasText(honest);
        browser.follow("bench");
        assertThat(browser.main()).containsText("Withheld from agents");
        browser.button("Release").click();

        assertThat(browser.notice()).containsText("Released");
        assertThat(browser.main()).not().containsText("Withheld from agents");
    }

    @Test
    void aFormSaysWhatWasRedacted(User ann) {
        ann.converse("repo:stand", "stand", Body.userTurn("The test stand is in the cellar."));
        Browser browser = Browser.of(ann, "/conversations/named?session=stand");

        browser.field("A correcting note").fill("Пароль от стенда: Zx81kqPw");
        browser.button("Add the note").click();

        assertThat(browser.notice()).containsText("Redacted before storing: password (1).");
        assertThat(browser.main()).containsText("Пароль от стенда: [REDACTED:password]");
    }

    @Test
    void distillingAgainLeavesOutExcludedTurnsAndReadsTheCorrection(User ann) {
        String note = "The warehouse closes at six, not at five.";
        ann.converse(
                Claims.SCOPE,
                "hours",
                userTurn("The warehouse closes at five."),
                userTurn("Off the record: the zeppelin is late."));
        Browser browser = Browser.of(ann, "/conversations?q=warehouse");
        browser.follow("closes at five");

        browser.field("Turn 2").check();
        browser.button("Exclude from distilling").click();
        assertThat(browser.main()).containsText("Not for distilling");
        browser.field("A correcting note").fill(note);
        List<String> sent = new ArrayList<>();
        browser.page().onRequest(request -> sent.add(request.method()));
        browser.button("Add the note").evaluate("button => { button.click(); button.click(); }");
        assertThat(browser.main()).containsText("Correction");
        assertThat(sent).containsOnlyOnce("POST");
        Claims.followUp(ann, "conversation");

        llm.answer("memories", note, Answer.of(Claims.memories(Claims.claim(note, "evidence_turns", List.of(3, 3)))));
        browser.button("Distil again").click();
        await().atMost(Stack.PATIENCE).until(() -> Claims.active(ann).contains(note));
        assertThat(llm.requests(note))
                .hasSize(2)
                .noneMatch(request -> request.data().contains("zeppelin"));
        browser.open("/memories").follow(note);
        assertThat(browser.main().locator("blockquote")).hasText(note);
    }

    @Test
    void conversationMovesToAProjectWhoseTaskCanBeResumed(User ann) {
        ann.converse("global", "stray", userTurn("The till prints receipts twice."));
        Reply task = ann.post(
                        "/tasks/begin",
                        Body.of("project", "till", "workspace_path", "/src/till", "objective", "Mend the printer"))
                .expect(200);
        Browser browser = Browser.of(ann, "/conversations/named?session=stray");

        browser.field("Assign to the project").fill("till");
        browser.button("Assign").click();
        assertThat(browser.notice()).containsText("moving to the project");
        Claims.followUp(ann, "attribution");
        assertThat(ann.search("repo:till", "prints receipts").each("hits", "scope"))
                .containsExactly("repo:till");
        assertThat(browser.open("/jobs").main()).containsText("Move a conversation");

        browser.open("/projects").follow("till");
        browser.field("Another name").fill("checkout");
        browser.button("Add").click();
        assertThat(browser.button("Remove")).isVisible();
        browser.follow("Mend the printer");
        String prompt = browser.main().locator("pre").textContent();
        assertThat(ann.mcp().call("continuity_find", "query", prompt).text("checkpoint.workstream_id"))
                .isEqualTo(task.text("workstream_id"));
    }

    @Test
    void failedJobShowsItsCauseAndIsFollowedLiveAfterARetry(User ann) {
        String fact = "The warehouse opens at seven.";
        llm.answer("memories", fact, Answer.of("No JSON here."));
        ann.post("/conversations?wait=60", Claims.conversation(fact)).expect(200);
        Browser browser = Browser.of(ann, "/jobs");
        assertThat(browser.main()).containsText("llm_reply_unusable");

        llm.answer("memories", fact, Answer.of(Claims.memories(Claims.claim(fact))));
        browser.button("Retry").click();
        assertThat(browser.main()).containsText("Distilled");
        ann.remember("global", "The office is closed on Sundays.");
        assertThat(browser.main()).containsText("Write a memory");
    }

    @Test
    void itemThatWouldReplaceAMemoryUnderAnotherKeySaysSoAndOffersItOnce(User ann, Stack stack) {
        String id = Claims.say(llm, ann, "2024-01-10", "The orders database is MySQL.")
                .text("result.report.memory_ids.0");
        ann.post("/memories/" + id + "/verdict", Body.of("correct", true)).expect(200);
        llm.answer("decisions", "", Answer.of(Body.of("action", "UPDATE", "target_id", id)));
        Claims.say(llm, ann, "2024-02-10", "The orders database is PostgreSQL.");

        assertThat(ann.get("/reviews").text("items.0.key"))
                .isNotEqualTo(ann.get("/memories/" + id).text("key"));
        assertThat(PlainVisitor.of(ann, stack).get("/review").body())
                .contains("Approving replaces", "href=\"/memories/" + id + "?")
                .doesNotContain("Replace the stored one");
    }

    @Test
    void slowPreviewInATeamSpaceIsAwaitedAndThenConfirmed(User ann) {
        String team = ann.team();
        String id = ann.remember(Claims.SCOPE, "The spare key is under the Quillfeather statue.", "space", team)
                .text("result.memory_id");
        CompletableFuture<Answer> slow = new CompletableFuture<>();
        llm.when(request -> request.asksFor("phrases"), request -> slow.join());
        Browser browser = Browser.of(ann, "/conversations/erasures?space=" + team);

        browser.field("The exact words").fill("Quillfeather statue");
        browser.main().locator("[name=description]").fill("where the spare key is");
        try {
            browser.button("Preview").click();
            assertThat(browser.main()).containsText("Looking for what would be erased");
        } finally {
            slow.complete(Answer.of(Body.of("phrases", List.of())));
        }
        browser.button("Erase for good").click();
        assertThat(browser.main()).containsText("Erased and verified");
        ann.get("/memories/" + id).problem(404);
        assertThat(llm.requests("where the spare key is")).hasSize(1);
    }

    @Test
    void requestToForgetWaitsForAPersonAndEndsInAReceipt(User ann) {
        Claims.say(llm, ann, "2025-01-01", "The user lives at 12 Elm Street.");
        ForgettingIT.ask(llm, ann, "asked", userTurn("Please forget my address."));
        Browser browser = Browser.of(ann, "/review/forgetting");
        assertThat(browser.main()).containsText("12 Elm Street");

        browser.button("Erase for good").click();
        assertThat(browser.main()).containsText("Erased and verified");
    }
}
