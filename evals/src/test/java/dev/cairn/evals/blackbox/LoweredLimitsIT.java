package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Laptop;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.ScriptedLlm;
import dev.cairn.evals.harness.ScriptedLlm.Answer;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each limit is a setting. This follows {@link LlmLimitsIT}, whose last restart has lowered them already. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Order(BlackBox.WITH_LLM + 2)
class LoweredLimitsIT {
    private static final Map<String, String> LOWERED = Map.ofEntries(
            Map.entry("CAIRN_HOOKS_JUDGE", "true"),
            Map.entry("CAIRN_LIMITS_BODY_BYTES", "20000"),
            Map.entry("CAIRN_LIMITS_IMPORT_BYTES", "40000"),
            Map.entry("CAIRN_LIMITS_TRANSCRIPT_CHARS", "5000"),
            Map.entry("CAIRN_LIMITS_JSON_DEPTH", "16"),
            Map.entry("CAIRN_LIMITS_ELEMENTS", "2000"),
            Map.entry("CAIRN_LIMITS_TURNS", "5"),
            Map.entry("CAIRN_LIMITS_TURN_BYTES", "900"),
            Map.entry("CAIRN_LIMITS_MEMORY_MIN_CHARS", "15"),
            Map.entry("CAIRN_LIMITS_MEMORY_CHARS", "200"),
            Map.entry("CAIRN_LIMITS_QUERY_CHARS", "100"),
            Map.entry("CAIRN_LIMITS_REQUESTS_PER_SECOND", "30"),
            Map.entry("CAIRN_LIMITS_UNFINISHED_JOBS", "4"));
    private static final String HEADER = "{\"format\":\"cairn\",\"version\":1,\"origin\":\"test\"}\n";

    private static ScriptedLlm llm;

    static Map<String, String> beside(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(LOWERED);
        return all;
    }

    @BeforeAll
    static void lower(Stack stack) {
        llm = ScriptedLlm.on(stack, LOWERED);
    }

    /** This is no limit. It is tested here because a change of settings costs a restart. */
    @Test
    void withTheJudgeOnAPromptWaitsForWhatTheLlmPicks(User ann, Stack stack) throws IOException {
        ann.remember(Shop.SCOPE, Shop.DECISION, "kind", "decision");
        llm.answer("cues", Shop.QUESTION, Answer.of(Body.of("cues", List.of("orders database"))));
        llm.when(
                request -> request.asksFor("surface") && request.data().contains(Shop.QUESTION),
                request -> Answer.of(Body.of(
                        "surface",
                        List.of(Body.of("id", request.text("memories.0.id"), "why", "It names the database.")))));
        Laptop laptop = Laptop.of(ann, stack);

        assertThat(laptop.open("codex", laptop.clone("shop", Shop.SSH)).prompt(Shop.QUESTION))
                .contains(Shop.DECISION, "It names the database.");
    }

    @Test
    void aRequestAtALimitIsTakenAndOneJustPastItIsRefusedByItsSetting(User ann) {
        for (int past = 0; past <= 1; past++) {
            String plain = "{\"scope\":\"global\",\"query\":\"mill\"}";
            // A get takes any JSON as its value, and makes no use of it.
            String get = "{\"ops\":[{\"op\":\"get\",\"namespace\":[\"a\"],\"key\":\"k\",\"value\":%s}]}";
            Map<String, Reply> replies = Map.of(
                    "BODY_BYTES", ann.post("/search", plain + " ".repeat(20_000 - plain.length() + past)),
                    "IMPORT_BYTES", ann.post("/import?wait=60", padded(40_000 + past)),
                    "JSON_DEPTH",
                            ann.post("/items/batch", get.formatted("[".repeat(13 + past) + "]".repeat(13 + past))),
                    "ELEMENTS", ann.post("/items/batch", get.formatted(Collections.nCopies(1982 + past, 0))),
                    "TURNS", ann.post("/conversations", chat(Collections.nCopies(5 + past, "Hello"))),
                    "TURN_BYTES", ann.post("/conversations", chat(List.of("周".repeat(300) + "a".repeat(past)))),
                    "MEMORY_MIN_CHARS", ann.post("/memories?wait=60", memory("The mill grinds".substring(past))),
                    "MEMORY_CHARS", ann.post("/memories?wait=60", memory("😀" + "a".repeat(199 + past))),
                    "QUERY_CHARS", ann.post("/search", Body.of("scope", "global", "query", "a".repeat(100 + past))));

            for (Map.Entry<String, Reply> reply : replies.entrySet()) {
                assertThat(reply.getValue().status() / 100).as(reply.toString()).isEqualTo(past == 0 ? 2 : 4);
                assertThat(reply.getValue().body().contains("CAIRN_LIMITS_" + reply.getKey()))
                        .as(reply.toString())
                        .isEqualTo(past == 1);
            }
        }
    }

    @Test
    void aBodyThatDeclaresNoLengthIsCountedAsItArrives(User ann, Stack stack) throws Exception {
        assertThat(chunked(ann, stack, "/api/v1/search", "{\"scope\":\"global\",\"query\":\"mill\"}", 200))
                .contains("hits");
        assertThat(chunked(ann, stack, "/api/v1/import", padded(40_001), 413)).contains("CAIRN_LIMITS_IMPORT_BYTES");
        for (String path : List.of("/api/v1/search", "/mcp")) {
            assertThat(chunked(ann, stack, path, " ".repeat(20_000) + "{}", 413))
                    .contains("CAIRN_LIMITS_BODY_BYTES");
        }
        assertThat(ann.get("/jobs").at("items")).isEmpty();
    }

    @Test
    void aLogStreamsUpToTheImportLimitAndOnlyItsTurnsAreHeld(Stack stack) throws IOException {
        Path log = Files.createDirectories(stack.transcriptRoot()).resolve("limits.jsonl");
        String turn = "{\"type\":\"user\",\"uuid\":\"u\",\"sessionId\":\"s\",\"message\":{\"content\":\"%s\"}}\n";
        Object[] arguments = {"log_path", log.toString()};
        var mcp = stack.admin().mcp();

        Files.writeString(log, turn.formatted("Hello") + "\n".repeat(39_000));
        assertThat(mcp.call("memory_transcript_read", arguments).number("turn_count"))
                .isOne();
        Files.writeString(log, turn.formatted("Hello") + "\n".repeat(40_000));
        assertThat(mcp.error("memory_transcript_read", arguments)).contains("CAIRN_LIMITS_IMPORT_BYTES");
        for (String text : List.of(turn.formatted("word ".repeat(200)), "User: " + "word ".repeat(200) + "\n")) {
            Files.writeString(log, text.repeat(6));
            assertThat(mcp.error("memory_transcript_read", arguments)).contains("CAIRN_LIMITS_TRANSCRIPT_CHARS");
        }
    }

    @Test
    void aTokenPastItsRateIsToldToWaitAndOthersAreNot(User ann) {
        User agent = ann.agent();

        Reply refused = await().atMost(Stack.PATIENCE)
                .until(
                        () -> IntStream.range(0, 100)
                                .parallel()
                                .mapToObj(request -> agent.get("/me"))
                                .filter(reply -> reply.status() != 200)
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();

        assertThat(refused.problem(429)).contains("30", "CAIRN_LIMITS_REQUESTS_PER_SECOND");
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        ann.get("/me").expect(200);
        await().atMost(Stack.PATIENCE).until(() -> agent.get("/me").status() == 200);
    }

    @Test
    void aUserWithTooManyUnfinishedJobsIsToldToWaitAndNothingIsStored(User ann, User bob) {
        CompletableFuture<ScriptedLlm.Answer> held = new CompletableFuture<>();
        llm.when(request -> request.data().contains("Sack"), request -> held.join());
        Object last = chat(List.of("Sack five holds the barley."));
        List<Reply> accepted;
        try {
            accepted = Stream.of("one", "two", "three", "four")
                    .map(sack -> ann.post("/conversations", chat(List.of("Sack " + sack + " holds the rye.")))
                            .expect(202))
                    .toList();

            Reply refused = ann.agent().post("/conversations", last);

            assertThat(refused.problem(429)).contains("4", "CAIRN_LIMITS_UNFINISHED_JOBS");
            assertThat(refused.header("Retry-After")).matches("[1-9]\\d*");
            assertThat(ann.get("/export").expect(200).body()).contains("rye").doesNotContain("barley");
            bob.post("/memories", memory("The mill grinds on Mondays.")).expect(202);
        } finally {
            held.complete(ScriptedLlm.Answer.of(Body.of("memories", List.of())));
        }
        accepted.forEach(ann::succeeded);
        ann.job("/conversations", last);
    }

    private static String chunked(User user, Stack stack, String path, String body, int status) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(stack.url().resolve(path))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Stack.PATIENCE)
                .headers("Authorization", "Bearer " + user.token(), "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream(body.getBytes(StandardCharsets.UTF_8))))
                .build();
        HttpResponse<String> reply = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(path).isEqualTo(status);
        return reply.body();
    }

    private static String padded(int bytes) {
        return HEADER + "\n".repeat(bytes - HEADER.length());
    }

    private static Object chat(List<String> turns) {
        return Body.of(
                "scope", "global", "turns", turns.stream().map(Body::userTurn).toList());
    }

    private static Object memory(String content) {
        return Body.of("scope", "global", "content", content);
    }
}
