package dev.cairn.cli.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;

/** The server's latest reply about a job. */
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

    /** Describes a job that has failed or has not finished. */
    public String progress() {
        if (failed()) {
            JsonNode error = json.path("error");
            return "Job " + id() + " failed: " + error.path("detail").asText(error.asText());
        }
        return "Accepted and stored; job " + id() + " is " + status() + ".";
    }

    /** Returns a line that counts what the server redacted from the write, or an empty string. */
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
