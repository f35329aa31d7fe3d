package dev.cairn.evals.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;

/** What came of one request. The status is {@link #NONE} if no reply did. */
public record Answer(String request, int status, String body, double millis) {
    public static final int NONE = 0;
    private static final int QUOTED_CHARS = 200;

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** The body of a reply that had to succeed. */
    public String text() {
        if (!succeeded()) {
            throw CairnException.unavailable("refused", toString());
        }
        return body;
    }

    public JsonNode json() {
        return Json.read(text(), JsonNode.class);
    }

    @Override
    public String toString() {
        return request
                + (status == NONE ? " got no answer: " : " was answered " + status + ": ")
                + body.substring(0, Math.min(body.length(), QUOTED_CHARS));
    }
}
