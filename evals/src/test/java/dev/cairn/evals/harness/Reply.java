package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.net.http.HttpHeaders;

/** An HTTP reply. */
public record Reply(String request, int status, HttpHeaders headers, String body) implements Document {
    @Override
    public JsonNode json() {
        return Json.read(body, JsonNode.class);
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    public Reply expect(int expected) {
        if (status != expected) {
            throw new AssertionError("Expected " + expected + ", but " + this);
        }
        return this;
    }

    /** Expects a problem document with a code, and returns its detail. */
    public String problem(int expected) {
        expect(expected);
        if (!header("Content-Type").startsWith("application/problem+json")
                || text("code").isBlank()) {
            throw new AssertionError("Expected a problem document, but " + this);
        }
        return text("detail");
    }

    @Override
    public String toString() {
        return request + " answered " + status + ": " + body;
    }
}
