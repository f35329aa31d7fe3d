package dev.cairn.evals.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.scratch.Words;
import dev.cairn.formats.export.TurnItem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Requests of any size. Each write goes to a new scope, and fails unless all of it was taken. */
final class SizedRequests {
    private static final int TURN_CHARS = 150;
    private static final int SEARCHED_TURNS = 1000;
    private static final int SLOW_ROUNDS = 3;
    private static final int QUICK_ROUNDS = 21;

    private final Agent agent;
    private final JsonService root;
    private final Path logs;
    private int scopes;

    /** {@code prepare} makes the input of a size, and returns what sends it and waits for the end. */
    record Kind(String name, int usual, int rounds, IntFunction<Runnable> prepare) {}

    SizedRequests(Gateways api, JsonService root, Path logs) {
        this.agent = new Agent(api, new Random(1));
        this.root = root;
        this.logs = logs;
    }

    List<Kind> kinds() {
        String searched = newScope();
        agent.await(agent.converse(searched, turns(SEARCHED_TURNS)));
        return List.of(
                new Kind("Query, characters", 80, QUICK_ROUNDS, chars -> search(searched, text(chars))),
                new Kind("Memory, characters", 200, QUICK_ROUNDS, chars -> memory(text(chars))),
                new Kind("One turn, characters", 10_000, SLOW_ROUNDS, chars -> conversation(List.of(text(chars)))),
                new Kind("Turns in a request", 100, SLOW_ROUNDS, count -> conversation(turns(count))),
                new Kind("Import, turns", 100, SLOW_ROUNDS, count -> export(turns(count))),
                new Kind("Transcript, turns", 100, SLOW_ROUNDS, count -> transcript(turns(count))));
    }

    private Runnable search(String scope, String query) {
        return () -> agent.api()
                .post("/search", Map.of("scope", scope, "query", query))
                .text();
    }

    private Runnable memory(String content) {
        return () -> expect(
                agent.api()
                        .post("/memories", Map.of("scope", newScope(), "content", content))
                        .json(),
                "/outcome",
                "added");
    }

    private Runnable conversation(List<String> turns) {
        return () -> expect(agent.converse(newScope(), turns).json(), "/added", turns.size());
    }

    private Runnable export(List<String> turns) {
        String scope = newScope();
        Stream<Object> opening = Stream.of(
                Map.of("format", "cairn", "version", 1, "origin", "sizes-" + scopes),
                Map.of(
                        "type",
                        "session",
                        "ref",
                        "s",
                        "scope",
                        scope,
                        "source",
                        "api",
                        "session_id",
                        "s",
                        "occurred_at",
                        Instant.EPOCH));
        String lines = Stream.concat(
                        opening,
                        IntStream.range(0, turns.size())
                                .mapToObj(
                                        at -> TurnItem.of("s", at + 1, Role.USER, null, Instant.EPOCH, turns.get(at))))
                .map(Json::write)
                .collect(Collectors.joining("\n"));
        return () -> expect(root.post("/api/v1/import", "application/x-ndjson", lines), "/added/turn", turns.size());
    }

    private Runnable transcript(List<String> turns) {
        String scope = newScope();
        Path log = logs.resolve(scopes + ".jsonl");
        log.toFile().deleteOnExit();
        try {
            Files.write(
                    log,
                    IntStream.range(0, turns.size())
                            .mapToObj(at -> Json.write(Map.of(
                                    "type",
                                    "user",
                                    "uuid",
                                    "m" + at,
                                    "sessionId",
                                    scope,
                                    "message",
                                    Map.of("content", turns.get(at)))))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Object call =
                Map.of("name", "memory_archive_sync", "arguments", Map.of("log_path", log.toString(), "scope", scope));
        return () -> {
            JsonNode reply = root.post(
                    "/mcp?tools=all", Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));
            expect(Json.read(reply.at("/result/content/0/text").asText(), JsonNode.class), "/added", turns.size());
        };
    }

    private void expect(JsonNode accepted, String field, Object value) {
        String job = "/jobs/" + accepted.required("job_id").asText();
        agent.await(agent.api().get(job));
        JsonNode result = agent.api().get(job).json().path("result");
        if (!result.at(field).asText().equals(value.toString())) {
            throw CairnException.unavailable("not_taken", "The server did not take all of a request: " + result);
        }
    }

    private String newScope() {
        return "repo:sizes-" + ++scopes;
    }

    private List<String> turns(int count) {
        return Stream.generate(() -> text(TURN_CHARS)).limit(count).toList();
    }

    private String text(int chars) {
        StringBuilder text = new StringBuilder();
        while (text.length() < chars) {
            text.append("The ").append(Words.prose(agent.random(), 10)).append(". ");
        }
        return text.substring(0, chars);
    }
}
