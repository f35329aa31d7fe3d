package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** JSON objects for requests, written as names and values in turn. */
public final class Body {
    private Body() {}

    public static ObjectNode of(Object... namesAndValues) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (int name = 0; name < namesAndValues.length; name += 2) {
            object.set((String) namesAndValues[name], Json.tree(namesAndValues[name + 1]));
        }
        return object;
    }

    public static ObjectNode userTurn(String content) {
        return of("role", "user", "content", content);
    }

    public static ObjectNode assistantTurn(String content) {
        return of("role", "assistant", "content", content);
    }

    public static Instant daysAgo(int days) {
        return Instant.now().minus(days, ChronoUnit.DAYS).truncatedTo(ChronoUnit.SECONDS);
    }
}
