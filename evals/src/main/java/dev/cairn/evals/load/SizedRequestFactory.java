package dev.cairn.evals.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.scratch.MadeUpWords;
import dev.cairn.evals.scratch.TemporaryHome;
import dev.cairn.formats.export.TurnItem;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds each kind of request at a given size, for {@link InputSizesScenario}. A write goes to a new scope, and running
 * it throws unless the server stored all of its input.
 */
final class SizedRequestFactory {
    private static final int TURN_CHARS = 150;
    private static final int SEARCHED_TURNS = 1000;
    private static final int SLOW_ROUNDS = 3;
    private static final int QUICK_ROUNDS = 21;

    private final SimulatedUser agent;
    private final CairnClient api;
    private final TemporaryHome logs;
    private int scopes;

    /**
     * Describes one kind of request. {@code prepare} builds an input of the given size, and returns an action that
     * sends it and waits for its job.
     */
    record Kind(String name, int usual, int rounds, IntFunction<Runnable> prepare) {}

    SizedRequestFactory(CairnClient api, TemporaryHome logs) {
        this.agent = new SimulatedUser(api, new Random(1));
        this.api = api;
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
        return () -> api.search(scope, query);
    }

    private Runnable memory(String content) {
        return () ->
                expect(api.post("/memories", Map.of("scope", newScope(), "content", content)), "/outcome", "added");
    }

    private Runnable conversation(List<String> turns) {
        return () -> expect(agent.converse(newScope(), turns).json(), "/added", turns.size());
    }

    private Runnable export(List<String> turns) {
        ObjectNode session = Json.MAPPER
                .createObjectNode()
                .put("type", "session")
                .put("ref", "s")
                .put("scope", newScope());
        session.put("source", "api").put("session_id", "s").put("occurred_at", Instant.EPOCH.toString());
        Stream<TurnItem> items = IntStream.range(0, turns.size())
                .mapToObj(at -> TurnItem.of("s", at + 1, Role.USER, null, Instant.EPOCH, turns.get(at)));
        String export = CairnClient.export("sizes-" + scopes, Stream.concat(Stream.of(session), items));
        return () -> expect(api.sendImport(export), "/added/turn", turns.size());
    }

    private Runnable transcript(List<String> turns) {
        String scope = newScope();
        StringBuilder lines = new StringBuilder();
        for (int at = 0; at < turns.size(); at++) {
            Map<String, String> message = Map.of("content", turns.get(at));
            lines.append(Json.write(Map.of("type", "user", "uuid", "m" + at, "sessionId", scope, "message", message)));
            lines.append('\n');
        }
        String log = logs.write(scopes + ".jsonl", lines.toString()).toString();
        Map<String, String> arguments = Map.of("log_path", log, "scope", scope);
        return () -> expect(api.callTool("/mcp?tools=all", "memory_archive_sync", arguments), "/added", turns.size());
    }

    private void expect(JsonNode accepted, String field, Object value) {
        JsonNode result = api.await(accepted);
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
            text.append("The ").append(MadeUpWords.prose(agent.random(), 10)).append(". ");
        }
        return text.substring(0, chars);
    }
}
