package dev.cairn.evals.work;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.work.WorkHistory.Session;
import dev.cairn.evals.work.WorkHistory.Step;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Writes the sessions of a {@link WorkHistory} as Claude Code log files. The same history and date always give the same
 * files.
 */
final class ClaudeCodeLogWriter {
    private static final Duration START_OF_WORK = Duration.ofHours(9);
    private static final Duration BETWEEN_RECORDS = Duration.ofSeconds(20);

    private final WorkHistory history;
    private final LocalDate today;
    private final String scope;
    private final List<String> lines = new ArrayList<>();
    private final Map<String, List<String>> logs = new LinkedHashMap<>();
    private final Map<String, Instant> starts = new LinkedHashMap<>();
    private Instant clock = Instant.EPOCH;

    ClaudeCodeLogWriter(WorkHistory history, LocalDate today) {
        this.history = history;
        this.today = today;
        scope = history.scope(today);
    }

    void writeTo(Path folder) throws IOException {
        compose();
        for (Map.Entry<String, List<String>> log : logs.entrySet()) {
            Files.write(folder.resolve(uuid(log.getKey()) + ".jsonl"), log.getValue());
        }
    }

    /** Returns each session's start time by session id, oldest first. */
    Map<String, Instant> starts() {
        compose();
        return starts;
    }

    private void compose() {
        clock = Instant.EPOCH;
        List<Session> oldestFirst = history.sessions().stream()
                .sorted(Comparator.comparingInt(Session::daysAgo).reversed())
                .toList();
        for (Session session : oldestFirst) {
            // Today's sessions start at midnight, so that they are not in the future.
            Instant start = today.minusDays(session.daysAgo())
                    .atStartOfDay(ZoneOffset.UTC)
                    .toInstant()
                    .plus(session.daysAgo() == 0 ? Duration.ZERO : START_OF_WORK);
            clock = start.isAfter(clock) ? start : clock;
            starts.put(session.id(), clock);
            lines.clear();
            session.turns().forEach(step -> write(session, step));
            logs.put(session.id(), List.copyOf(lines));
        }
    }

    private void write(Session session, Step step) {
        switch (step.role()) {
            case "user" -> append(session, "user", step.content());
            case "assistant" -> append(session, "assistant", List.of(Map.of("type", "text", "text", step.content())));
            default -> {
                String id = "toolu_" + uuid(session.id() + "/call/" + lines.size());
                ObjectNode call =
                        Json.MAPPER.createObjectNode().put("type", "tool_use").put("id", id);
                call.put("name", step.name()).set("input", step.args());
                append(session, "assistant", List.of(call));
                ObjectNode result = Json.MAPPER
                        .createObjectNode()
                        .put("type", "tool_result")
                        .put("tool_use_id", id);
                result.put("content", step.content()).put("is_error", step.error());
                append(session, "user", List.of(result));
            }
        }
    }

    private void append(Session session, String role, Object content) {
        String id = uuid(session.id() + "/" + lines.size());
        ObjectNode line = Json.MAPPER
                .createObjectNode()
                .put("parentUuid", lines.isEmpty() ? null : uuid(session.id() + "/" + (lines.size() - 1)))
                .put("isSidechain", false)
                .put("cwd", "/home/dev/" + history.name())
                .put("sessionId", uuid(session.id()))
                .put("type", role)
                .put("uuid", id)
                .put("timestamp", clock.toString());
        ObjectNode message = line.putObject("message").put("role", role).putPOJO("content", content);
        if (role.equals("assistant")) {
            message.put("id", "msg_" + id);
        }
        lines.add(Json.write(line));
        clock = clock.plus(BETWEEN_RECORDS);
    }

    private String uuid(String name) {
        return UUID.nameUUIDFromBytes((scope + "/" + name).getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
