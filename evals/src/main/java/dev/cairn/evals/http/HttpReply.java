package dev.cairn.evals.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.net.http.HttpHeaders;

/** What came of one request. If no reply did, the status is {@link #NONE} and the body names the cause. */
public record HttpReply(String service, String request, int status, String body, HttpHeaders headers, double millis) {
    public static final int NONE = 0;
    private static final int QUOTED_CHARS = 300;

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

    /** The time of a reply that had to succeed. */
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
