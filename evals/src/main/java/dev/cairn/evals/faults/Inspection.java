package dev.cairn.evals.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.faults.Write.Erase;
import dev.cairn.evals.faults.Write.Remember;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.scratch.Backlog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads what a user has stored, through the public API. */
record Inspection(Gateways user) {
    /** Every erased subject is searched for, and one in this many of the others. */
    private static final int SAMPLE = 10;

    /** Waits for the server to finish its work, or to stop making headway. */
    static Stored of(Traffic.Ledger ledger) {
        Inspection inspection = new Inspection(ledger.user());
        List<String> indexFaults = new ArrayList<>();
        if (!Backlog.awaitEmpty(ledger.user(), Duration.ofSeconds(1))) {
            indexFaults.add(
                    "work is still waiting: " + ledger.user().get("/status").body());
        }
        JsonNode consistency = ledger.user().get("/index/consistency").json();
        if (!consistency.path("status").asText().equals("ok")
                || consistency.required("pending_vectors").asLong() > 0) {
            indexFaults.add(consistency.toString());
        }
        Map<String, List<JsonNode>> export = ledger.user()
                .get("/export")
                .text()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .collect(Collectors.groupingBy(item -> item.path("type").asText()));
        return new Stored(
                export.getOrDefault("memory", List.of()).stream()
                        .map(Inspection::memory)
                        .toList(),
                sessions(export.getOrDefault("session", List.of()), export.getOrDefault("turn", List.of())),
                inspection.jobs(),
                inspection.searches(ledger.writes()),
                indexFaults);
    }

    private static Stored.Memory memory(JsonNode item) {
        return new Stored.Memory(
                item.path("key").asText(),
                item.path("status").asText(),
                item.path("versions")
                        .valueStream()
                        .map(version -> version.requiredAt("/claim/content").asText())
                        .toList());
    }

    private static Map<String, List<Stored.Turn>> sessions(List<JsonNode> sessions, List<JsonNode> turns) {
        Map<JsonNode, String> ids = new HashMap<>();
        sessions.forEach(session ->
                ids.put(session.path("ref"), session.path("session_id").asText()));
        return turns.stream()
                .collect(Collectors.groupingBy(
                        turn -> ids.getOrDefault(turn.path("session"), ""),
                        Collectors.mapping(
                                turn -> new Stored.Turn(
                                        turn.path("id").asText(),
                                        turn.path("content").asText()),
                                Collectors.toList())));
    }

    private List<Stored.Job> jobs() {
        List<Stored.Job> jobs = new ArrayList<>();
        String cursor = "";
        while (true) {
            JsonNode page = user.get("/jobs?limit=1000" + cursor).json();
            page.path("items")
                    .forEach(job -> jobs.add(new Stored.Job(
                            job.path("job_id").asText(),
                            job.path("kind").asText(),
                            job.path("status").asText(),
                            job.at("/error/code").textValue(),
                            job.at("/result/version").asInt(),
                            job.at("/result/verified").asBoolean())));
            if (!page.hasNonNull("next_cursor")) {
                return jobs;
            }
            cursor = "&cursor=" + page.path("next_cursor").asText();
        }
    }

    private Map<String, List<String>> searches(List<Acknowledged> writes) {
        Map<String, List<String>> found = new HashMap<>();
        for (Acknowledged acknowledged : writes) {
            if (acknowledged.write() instanceof Erase erase) {
                found.computeIfAbsent(erase.subject(), this::search);
            } else if (acknowledged.write() instanceof Remember remember
                    && remember.subject().hashCode() % SAMPLE == 0) {
                found.computeIfAbsent(remember.subject(), this::search);
            }
        }
        return found;
    }

    private List<String> search(String subject) {
        return user.post("/search", Map.of("scope", Write.SCOPE, "query", subject, "k", 50, "max_chars", 64_000))
                .json()
                .path("hits")
                .valueStream()
                .map(hit -> hit.path("text").asText())
                .toList();
    }
}
