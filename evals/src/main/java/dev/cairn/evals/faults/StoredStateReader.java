package dev.cairn.evals.faults;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.faults.ClientWrite.Erase;
import dev.cairn.evals.faults.ClientWrite.Remember;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads what a user has stored, through the public API. */
record StoredStateReader(CairnClient user) {
    /**
     * Each write is about a subject, a made-up word. The reader searches for every erased subject, and for one in this
     * many of the others.
     */
    private static final int SAMPLE = 10;

    /** Reads a user's stored state, after waiting until the server's backlog is empty or has stopped shrinking. */
    static StoredState of(WriteTraffic.UserWrites userWrites) {
        StoredStateReader reader = new StoredStateReader(userWrites.user());
        List<String> indexFaults = new ArrayList<>();
        if (!userWrites.user().awaitIdle(Duration.ofSeconds(1))) {
            indexFaults.add("work is still waiting: "
                    + userWrites.user().tryGet("/status", CairnClient.TIMEOUT).body());
        }
        JsonNode consistency = userWrites.user().get("/index/consistency");
        if (!consistency.path("status").asText().equals("ok")
                || consistency.required("pending_vectors").asLong() > 0) {
            indexFaults.add(consistency.toString());
        }
        Map<String, List<JsonNode>> export = userWrites
                .user()
                .tryGet("/export", CairnClient.TIMEOUT)
                .text()
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .collect(Collectors.groupingBy(item -> item.path("type").asText()));
        return new StoredState(
                export.getOrDefault("memory", List.of()).stream()
                        .map(StoredStateReader::memory)
                        .toList(),
                sessions(export.getOrDefault("session", List.of()), export.getOrDefault("turn", List.of())),
                userWrites.user().list("/jobs?limit=1000").stream()
                        .map(StoredStateReader::job)
                        .toList(),
                reader.searches(userWrites.writes()),
                indexFaults);
    }

    private static StoredState.Memory memory(JsonNode item) {
        return new StoredState.Memory(
                item.path("key").asText(),
                item.path("status").asText(),
                item.path("versions")
                        .valueStream()
                        .map(version -> version.requiredAt("/claim/content").asText())
                        .toList());
    }

    private static Map<String, List<StoredState.Turn>> sessions(List<JsonNode> sessions, List<JsonNode> turns) {
        Map<JsonNode, String> ids = new HashMap<>();
        sessions.forEach(session ->
                ids.put(session.path("ref"), session.path("session_id").asText()));
        return turns.stream()
                .collect(Collectors.groupingBy(
                        turn -> ids.getOrDefault(turn.path("session"), ""),
                        Collectors.mapping(
                                turn -> new StoredState.Turn(
                                        turn.path("id").asText(),
                                        turn.path("content").asText()),
                                Collectors.toList())));
    }

    private static StoredState.Job job(JsonNode job) {
        return new StoredState.Job(
                job.path("job_id").asText(),
                job.path("kind").asText(),
                job.path("status").asText(),
                job.at("/error/code").textValue(),
                job.at("/result/version").asInt(),
                job.at("/result/verified").asBoolean());
    }

    private Map<String, List<String>> searches(List<AcknowledgedWrite> writes) {
        Map<String, List<String>> found = new HashMap<>();
        for (AcknowledgedWrite acknowledged : writes) {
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
        return user.search(ClientWrite.SCOPE, subject, 50, 64_000, null)
                .path("hits")
                .valueStream()
                .map(hit -> hit.path("text").asText())
                .toList();
    }
}
