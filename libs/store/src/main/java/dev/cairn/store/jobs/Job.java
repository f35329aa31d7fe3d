package dev.cairn.store.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** A row of the job table. {@code error} says why the last attempt failed, or why the job was postponed. */
public record Job(
        UUID id,
        long seq,
        long spaceId,
        long userId,
        String kind,
        Stage stage,
        JobStatus status,
        JsonNode input,
        @Nullable JsonNode result,
        @Nullable Cause error,
        int attempts,
        Instant createdAt,
        @Nullable Instant finishedAt,
        @Nested("trace") TraceId trace) {

    /** The reason why a job failed or is waiting. It never quotes users' content. */
    public record Cause(String code, String detail) {}

    public <T> T input(Class<T> type) {
        return Json.read(input, type);
    }

    /** Reads the result that the job has stored so far. */
    public <T> Optional<T> result(Class<T> type) {
        return Optional.ofNullable(result).map(json -> Json.read(json, type));
    }
}
