package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@BlackBox
class LimitsIT {
    private static final int MIB = 1024 * 1024;
    private static final String FACT = "The office closes at six.";

    static Stream<Arguments> invalid() {
        return Stream.of(
                argumentSet("broken JSON", "/memories", "{\"scope\": ", "JSON"),
                argumentSet("no body", "/memories", "", "body"),
                argumentSet("no content", "/memories", Body.of("scope", "global"), "content"),
                argumentSet("no scope", "/memories", Body.of("content", FACT), "scope"),
                argumentSet("bare scope", "/memories", Body.of("scope", "billing", "content", FACT), "repo:"),
                argumentSet("unknown kind", "/memories", memory("kind", "rumour"), "kind"),
                argumentSet("importance out of range", "/memories", memory("importance", 11), "importance"),
                argumentSet("importance as a word", "/memories", memory("importance", "high"), "importance"),
                argumentSet(
                        "not a number",
                        "/items/batch",
                        Body.of("ops", List.of(Body.of("op", "put", "ttl_seconds", "NaN"))),
                        "ttl_seconds"),
                argumentSet("null operation", "/items/batch", "{\"ops\": [null]}", "ops"),
                argumentSet(
                        "negative limit",
                        "/items/batch",
                        Body.of("ops", List.of(Body.of("op", "search", "limit", -1))),
                        "limit"),
                argumentSet(
                        "long device id",
                        "/tasks/resume",
                        Body.of("workspace_path", "/src", "device_id", "d".repeat(201)),
                        "device_id"),
                argumentSet("ambiguous date", "/memories", memory("valid_from", "01/02/2024"), "valid_from"),
                argumentSet("no turns", "/conversations", Body.of("scope", "global"), "turns"),
                argumentSet("null turn", "/conversations", "{\"scope\": \"global\", \"turns\": [null]}", "turn"),
                argumentSet(
                        "unknown role",
                        "/conversations",
                        chat(List.of(Body.of("role", "narrator", "content", FACT))),
                        "role"),
                argumentSet("blank query", "/search", Body.of("scope", "global", "query", " "), "query"),
                argumentSet("too many hits", "/search", search("k", 201), "200"),
                argumentSet("unknown leg", "/search", search("legs", List.of("psychic")), "leg"));
    }

    static Stream<Arguments> pastALimit() {
        return Stream.of(
                argumentSet("nesting", "/memories", "{\"x\": " + "[".repeat(100) + "]".repeat(100) + "}", "JSON_DEPTH"),
                argumentSet(
                        "turn count",
                        "/conversations",
                        chat(Collections.nCopies(10_001, Body.userTurn("Hi"))),
                        "10,?000"),
                argumentSet(
                        "turn size",
                        "/conversations",
                        chat(List.of(Body.userTurn("a ".repeat(MIB)))),
                        "1 MiB|1,?048,?576"),
                argumentSet("memory length", "/memories", memory("content", "word ".repeat(4_001)), "20,?000"),
                argumentSet(
                        "query length", "/search", Body.of("scope", "global", "query", "a ".repeat(4_100)), "8,?000"));
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void invalidRequestIsRefusedWithItsCauseAndStartsNoJob(String path, Object body, String named, User ann) {
        assertThat(ann.post(path, body).problem(400)).containsIgnoringCase(named);
        assertThat(ann.get("/jobs").each("items", "job_id")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pastALimit")
    void requestPastALimitIsRefusedWithTheLimit(String path, Object body, String limit, User ann) {
        Reply reply = ann.post(path, body);

        assertThat(reply.status()).isIn(400, 413);
        assertThat(reply.problem(reply.status())).containsPattern(limit);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void oversizedBodyIsRefusedWithTheLimit(User ann) {
        assertThat(ann.post("/conversations", chat(List.of(Body.userTurn("a".repeat(17 * MIB)))))
                        .problem(413))
                .containsPattern("16 MiB|16,?777,?216");
    }

    /** Each is within the body limit, and would not fit into the heap once parsed. */
    @Test
    @Tag(BlackBox.STANDALONE)
    void bodyOfTinyPartsIsRefusedWithinTheCappedHeap(User ann, Stack stack) {
        assertThat(ProcessHandle.of(stack.pid(stack.gateway()))
                        .flatMap(server -> server.info().arguments())
                        .orElseThrow())
                .contains("-Xmx384m");
        String dense = "{\"turns\":[" + "{},".repeat(5 * MIB) + "{}]}";
        String setting = "CAIRN_LIMITS_ELEMENTS";

        assertThat(ann.post("/conversations", dense).problem(413)).contains(setting);
        assertThat(ann.root().post("/mcp", dense).expect(400).body()).contains(setting);
        assertThat(ann.header("Content-Type", "text/markdown")
                        .post("/import", "- a\n".repeat(4 * MIB))
                        .problem(413))
                .contains(setting);
        assertThat(ann.job("/import", "{\"format\":\"cairn\",\"version\":1,\"origin\":\"test\"}\n" + dense)
                        .body())
                .contains(setting);
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void largeBodiesTakeTurnsAndSmallOnesPass(User ann, Stack stack) throws IOException {
        String large = "{\"scope\":\"global\",\"query\":\"mill\"" + " ".repeat(6 * MIB) + "}";
        String opening = "POST /api/v1/search HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + "Authorization: Bearer %s\r\nContent-Length: %d\r\n\r\n{".formatted(ann.token(), 16 * MIB);
        List<Socket> unfinished = new ArrayList<>();
        try {
            await().atMost(Stack.PATIENCE).untilAsserted(() -> {
                Socket sender = new Socket(stack.url().getHost(), stack.url().getPort());
                unfinished.add(sender);
                sender.getOutputStream().write(opening.getBytes(StandardCharsets.US_ASCII));
                assertThat(ann.post("/search", large).problem(429)).contains("CAIRN_LIMITS_HELD_BYTES");
            });
            assertThat(ann.found("global", "mill")).isEmpty();
        } finally {
            for (Socket socket : unfinished) {
                socket.close();
            }
        }
        await().atMost(Stack.PATIENCE).until(() -> ann.post("/search", large).status() == 200);
    }

    @ParameterizedTest
    @CsvSource({
        "/api/v1/search, application/json",
        "/mcp, application/json",
        "/api/v1/import, text/markdown",
        "/api/v1/import, application/x-ndjson"
    })
    @Tag(BlackBox.STANDALONE)
    void bodyThatDeclaresNoLengthCountsAsItArrives(String path, String type, User ann, Stack stack) throws IOException {
        String large = "{\"scope\":\"global\",\"query\":\"mill\"" + " ".repeat(6 * MIB) + "}";
        String opening =
                "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: %s\r\nAuthorization: Bearer %s\r\nTransfer-Encoding: chunked\r\n\r\nf00000\r\n"
                        .formatted(path, type, ann.token());
        List<Socket> unfinished = new ArrayList<>();
        try {
            await().atMost(Stack.PATIENCE).untilAsserted(() -> {
                Socket sender = new Socket(stack.url().getHost(), stack.url().getPort());
                unfinished.add(sender);
                sender.getOutputStream().write((opening + " ".repeat(15 * MIB)).getBytes(StandardCharsets.US_ASCII));
                assertThat(ann.post("/search", large).problem(429)).contains("CAIRN_LIMITS_HELD_BYTES");
            });
            assertThat(ann.found("global", "mill")).isEmpty();
        } finally {
            for (Socket socket : unfinished) {
                socket.close();
            }
        }

        await().atMost(Stack.PATIENCE).until(() -> ann.post("/search", large).status() == 200);
    }

    @Test
    void cjkCharactersCountDoubleTowardsTheShortestMemory(User ann) {
        assertThat(ann.remember("global", "素食").text("result.outcome")).isEqualTo("added");
        assertThat(ann.post("/memories?wait=60", Body.of("scope", "global", "content", "ab"))
                        .body())
                .contains("at least 3")
                .doesNotContain("\"added\"");
    }

    private static Object memory(String field, Object value) {
        return Body.of("scope", "global", "content", FACT, field, value);
    }

    private static Object chat(List<?> turns) {
        return Body.of("scope", "global", "turns", turns);
    }

    private static Object search(String field, Object value) {
        return Body.of("scope", "global", "query", "office", field, value);
    }
}
