package dev.cairn.evals.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.net.http.HttpHeaders;

/**
 * Holds the outcome and duration of one HTTP request. If no reply arrived, the status is {@link #NONE} and the body
 * names the cause.
 */
public record HttpReply(String service, String request, int status, String body, HttpHeaders headers, double millis) {
    public static final int NONE = 0;
    private static final int QUOTED_CHARS = 300;

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** Returns the body, or fails if the request did not succeed. */
    public String text() {
        if (!succeeded()) {
            throw CairnException.unavailable("refused", toString());
        }
        return body;
    }

    /** Returns the request's time in milliseconds, or fails if the request did not succeed. */
    public double successMillis() {
        text();
        return millis;
    }

    public JsonNode json() {
        try {
            return Json.MAPPER.readTree(text());
        } catch (JsonProcessingException e) {
            throw CairnException.unavailable("unexpected_reply", service + " did not answer " + request + " in JSON.");
        }
    }

    @Override
    public String toString() {
        return status == NONE
                ? service + " did not answer " + request + " (" + body + "). Is it running?"
                : service + " answered " + status + " to " + request + ": "
                        + body.substring(0, Math.min(body.length(), QUOTED_CHARS));
    }
}
