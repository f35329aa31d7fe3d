package dev.cairn.cli.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** A job as the server last described it. */
public record JobReply(JsonNode json) {
    public String id() {
        return json.path("job_id").asText();
    }

    public boolean succeeded() {
        return status().equals("succeeded");
    }

    public boolean failed() {
        return status().equals("failed");
    }

    public boolean finished() {
        return succeeded() || failed();
    }

    public JsonNode result() {
        return json.path("result");
    }

    /** Returns what a write did with its memory, such as {@code added} or {@code rejected}. */
    public String outcome() {
        return result().path("outcome").asText();
    }

    /** What to tell a person about a job that has no result. */
    public String progress() {
        if (failed()) {
            JsonNode error = json.path("error");
            return "Job " + id() + " failed: " + error.path("detail").asText(error.asText());
        }
        return "Accepted and stored; job " + id() + " is " + status() + ".";
    }

    /** A line that says what the server redacted from the write, or nothing. */
    public String redactions() {
        String counts = json.path("redacted")
                .propertyStream()
                .map(kind -> kind.getKey() + " (" + kind.getValue().asInt() + ")")
                .collect(Collectors.joining(", "));
        return counts.isEmpty() ? "" : "\nRedacted before storing: " + counts + ".";
    }

    private String status() {
        return json.path("status").asText();
    }
}
