package dev.cairn.evals.blackbox;

import static dev.cairn.evals.blackbox.Claims.SCOPE;
import static dev.cairn.evals.blackbox.Claims.active;
import static dev.cairn.evals.blackbox.Claims.claim;
import static dev.cairn.evals.blackbox.Claims.conversation;
import static dev.cairn.evals.blackbox.Claims.memories;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.PlainVisitor;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.ScriptedLlm.Request;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@BlackBox
@Order(BlackBox.WITH_LLM)
class LlmFaultsIT {
    private static final String FACT = "The bakery opens at seven.";
    private static final String JSON = memories(claim(FACT)).toString();
    private static final Answer GOOD = Answer.of(JSON);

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
    void theAnswerIsFoundBehindReasoningAndFences(User ann) {
        llm.answer("memories", FACT, Answer.of("<think>{\"memories\": []}?</think>Here:\n```json\n" + JSON + "\n```"));
        ann.job("/conversations", conversation(FACT));

        assertThat(active(ann)).containsExactly(FACT);
    }

    @Test
    void emptyCutOffAndFailedRepliesAreRetried(User ann) {
        Answer webPage = new Answer(200, Map.of(), "<html>");
        llm.answer(
                "memories",
                FACT,
                Answer.of(""),
                Answer.cutOff(JSON.substring(0, 40)),
                Answer.error(503, "busy"),
                webPage,
                GOOD);
        ann.job("/conversations", conversation(FACT));

        assertThat(active(ann)).containsExactly(FACT);
    }

    @Test
    void repliesThatStayUnusableFailTheJobWhichCanBeRetried(User ann, Stack stack) {
        llm.answer("memories", FACT, Answer.of("Nothing but this: " + FACT));
        Reply failed = ann.post("/conversations?wait=60", conversation(FACT));

        assertThat(failed.text("status")).isEqualTo("failed");
        assertThat(failed.text("error.code")).isEqualTo("llm_reply_unusable");
        assertThat(stack.logs()).doesNotContain(FACT, ScriptedLlm.KEY);

        llm.answer("memories", FACT, GOOD);
        ann.job("/jobs/" + failed.text("job_id") + "/retry", Body.of());
        assertThat(active(ann)).containsExactly(FACT);
    }

    @Test
    void aFailedJobCanBeDismissed(User ann, Stack stack) {
        llm.answer("memories", FACT, Answer.of("Nothing but this: " + FACT));
        String job = "/jobs/"
                + ann.post("/conversations?wait=60", conversation(FACT)).text("job_id");
        ann.agent().delete(job).problem(403);

        PlainVisitor console = PlainVisitor.of(ann, stack);
        console.submit(console.get("/jobs"), job + "/dismissal").expect(303);
        ann.get(job).problem(404);
        assertThat(console.get("/settings/audit?q=dismissed").body()).contains("Take in a conversation");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void anOutageFailsTheJobAndItsTurnsAreDistilledAfterwards(User ann, Stack stack) {
        llm.answer("memories", FACT, Answer.error(502, "down"));
        assertThat(ann.post("/conversations?wait=60", conversation(FACT)).text("error.code"))
                .isEqualTo("llm_unreachable");
        assertThat(List.of("llm.state", "llm.code"))
                .map(ann.get("/status")::text)
                .containsExactly("failing", "llm_unreachable");
        assertThat(stack.cli().run("doctor").out()).containsPattern("warning +LLM +The LLM endpoint is down");

        llm.answer("memories", FACT, GOOD);
        await().atMost(Stack.PATIENCE).until(() -> active(ann).contains(FACT));
        assertThat(ann.get("/llm").text("state")).isEqualTo("ok");
    }

    @Test
    void anEndpointWithoutJsonModeIsAskedWithout(User ann) {
        llm.answer("memories", FACT, GOOD);
        llm.when(
                request -> request.body().has("response_format"),
                request -> Answer.error(400, "unsupported parameter"));
        ann.job("/conversations", conversation(FACT));

        assertThat(active(ann)).containsExactly(FACT);
    }

    @Test
    void flaggedWordsArePassedOverAndPauseNobody(User ann, Stack stack) {
        llm.answer("memories", FACT, GOOD);
        llm.when(request -> request.data().contains("napalm"), request -> new Answer(403, Map.of(), """
                {"error": {"code": 403, "type": "moderation", "metadata": {"flagged_input": "napalm"}}}"""));

        Reply job = ann.converse(
                SCOPE,
                "flagged",
                Body.userTurn("We read about napalm."),
                Body.userTurn("It is dusty. ".repeat(60)),
                Body.userTurn(FACT));

        assertThat(job.number("result.report.dropped.llm_input_flagged")).isPositive();
        assertThat(active(ann)).containsExactly(FACT);
        assertThat(ann.get("/llm").text("state")).isEqualTo("ok");
        assertThat(stack.logs()).contains("HTTP 403 moderation").doesNotContain("napalm");
    }

    @Test
    void everyWindowFitsOllamasDefaultContextWithRoomForTheReply(User ann) {
        JsonNode[] turns = IntStream.rangeClosed(1, 20)
                .mapToObj(line -> Body.userTurn("We talked about drawer " + line + ". " + "It is dusty. ".repeat(70)))
                .toArray(JsonNode[]::new);

        ann.converse(SCOPE, "ollama", turns);

        assertThat(llm.requests("about drawer"))
                .isNotEmpty()
                .allMatch(call -> (call.instructions().length() + call.data().length()) / 4 < 3_000);
    }

    @Test
    void aRateLimitIsWaitedOut(User ann) {
        llm.answer("memories", FACT, Answer.error(429, "slow down").with("Retry-After", "1"), GOOD);
        Reply job = ann.job("/conversations", conversation(FACT));

        assertThat(job.text("result.distillation")).isEqualTo("done");
        assertThat(llm.requests(FACT)).hasSize(2);
    }

    @Test
    void aConversationThatOverflowsGoesInOverlappingWindows(User ann) {
        int context = 2_500;
        llm.answer("memories", FACT, GOOD);
        llm.when(
                request -> request.data().length() > context,
                request -> Answer.error(400, "maximum context length exceeded"));
        JsonNode[] turns = IntStream.rangeClosed(1, 12)
                .mapToObj(line -> Body.userTurn(
                        line == 12 ? FACT : "We talked about shelf " + line + " again. " + "It is dusty. ".repeat(25)))
                .toArray(JsonNode[]::new);
        ann.converse(SCOPE, "long", turns);

        List<String> windows = llm.requests("").stream()
                .map(Request::data)
                .filter(data -> data.length() <= context)
                .toList();
        assertThat(IntStream.rangeClosed(1, 11))
                .allMatch(line -> windows.stream().anyMatch(data -> data.contains("shelf " + line + " ")));
        assertThat(String.join("", windows).split("\\[turn ")).hasSizeGreaterThan(turns.length + 1);
        assertThat(active(ann)).containsExactly(FACT);
    }

    @ParameterizedTest
    @CsvSource({
        "401, bad key, llm_bad_key",
        "404, model not found, llm_bad_model",
        "429, insufficient_quota, llm_out_of_quota"
    })
    void aWrongKeyModelOrQuotaPausesUntilAProbeSucceeds(int status, String message, String code, User ann) {
        llm.when(request -> true, request -> Answer.error(status, message));
        Reply first = ann.job("/conversations", conversation(FACT));
        Reply second = ann.job("/conversations", conversation("Good morning to you."));
        Reply paused = ann.get("/status");
        int sentWhilePaused = llm.requests("Good morning").size();
        llm.when(request -> true, request -> request.data().contains(FACT) ? GOOD : Answer.of(memories()));

        assertThat(List.of(first, second))
                .allMatch(job -> job.text("result.distillation").equals("deferred"));
        assertThat(sentWhilePaused).isZero();
        assertThat(List.of("llm.state", "llm.code", "llm.sessions_waiting"))
                .map(paused::text)
                .containsExactly("paused", code, "2");
        await().atMost(Stack.PATIENCE)
                .until(() -> active(ann).contains(FACT) && ann.get("/llm").number("sessions_waiting") == 0);
        assertThat(ann.get("/llm").text("state")).isEqualTo("ok");
    }

    @Test
    void withTheLlmStalledWritesStillBecomeSearchable(User ann) {
        int slowSlots = 4;
        CompletableFuture<Answer> stall = new CompletableFuture<>();
        llm.when(request -> true, request -> stall.join());
        try {
            IntStream.range(0, slowSlots)
                    .forEach(n -> ann.post("/conversations", conversation("Stalled talk number " + n)));
            await().atMost(Stack.PATIENCE)
                    .until(() -> llm.requests("Stalled talk").size() >= slowSlots);

            ann.remember(SCOPE, "The ovens are serviced in April.");
            String job =
                    "/jobs/" + ann.post("/conversations", conversation(FACT)).text("job_id");
            await().atMost(Stack.PATIENCE)
                    .until(() -> ann.get(job).text("stage").equals("distilling"));

            assertThat(ann.found(SCOPE, "ovens serviced")).contains("The ovens are serviced in April.");
            assertThat(ann.found(SCOPE, "bakery opens")).contains(FACT);
            assertThat(llm.requests(FACT)).isEmpty();
        } finally {
            stall.complete(Answer.of(memories()));
        }
        assertThat(Claims.followUp(ann, "conversation").text("result.distillation"))
                .isEqualTo("done");
    }
}
