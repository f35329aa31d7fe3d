package dev.cairn.domain.jobs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.RedactionCounter;
import dev.cairn.store.jobs.Job;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@code redacted} field of a write's reply, which counts each kind of secret that was removed. The field is
 * absent if nothing was removed.
 */
public final class RedactionReport {
    private static final String FIELD = "redacted";

    private RedactionReport() {}

    /**
     * Returns the value (a write's reply, or its job's input) as JSON, with the counts of the secrets that the current
     * write has redacted.
     */
    static JsonNode addTo(Object value) {
        Map<String, Integer> counts = RedactionCounter.soFar();
        return with(value, counts.isEmpty() ? null : Json.tree(counts));
    }

    /** Adds the redaction counts that were stored with a job to a reply. */
    public static JsonNode addTo(Object reply, Job job) {
        return with(reply, of(job));
    }

    static @Nullable JsonNode of(Job job) {
        return job.input().get(FIELD);
    }

    private static JsonNode with(Object value, @Nullable JsonNode counts) {
        JsonNode json = Json.tree(value);
        return counts != null && json instanceof ObjectNode object ? object.set(FIELD, counts) : json;
    }
}
