package dev.cairn.evals.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.report.ProgressLog;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Creates a team space with a given number of synthetic memories. If an earlier run already created the space, only the
 * missing memories are added.
 *
 * @param middle the cursor of the page half-way through the space's list of memories
 */
record SeededSpace(String name, String middle) {
    private static final int SCOPES = 10;
    private static final int PINNED_EVERY = 20;
    private static final int IN_FLIGHT = 200;
    private static final int PAGE = 1000;
    private static final List<String> KINDS = List.of("fact", "decision", "constraint");

    private record Write(String space, String scope, String key, String kind, String tier, String content) {}

    static SeededSpace of(CairnClient api, int size, ProgressLog progress) {
        JsonNode me = api.get("/me");
        String name = me.path("name").asText() + "-" + size;
        if (me.path("spaces")
                .valueStream()
                .noneMatch(space -> space.path("name").asText().equals(name))) {
            api.post("/spaces", Map.of("name", name));
        }
        for (int held = count(api, name); held < size; ) {
            List<JsonNode> jobs = IntStream.range(held, Math.min(size, held + IN_FLIGHT))
                    .mapToObj(number -> api.post("/memories", write(name, number)))
                    .toList();
            jobs.forEach(api::await);
            int before = held;
            held = count(api, name);
            if (held == before) {
                throw CairnException.unavailable(
                        "load_failed", "The memories were not stored; the Jobs page says why.");
            }
            progress.step("Memories in " + name, held, size);
        }
        return new SeededSpace(name, middle(api, name, size));
    }

    private static int count(CairnClient api, String space) {
        return api.get("/status?space=" + space).at("/counts/memories").asInt();
    }

    private static String middle(CairnClient api, String space, int size) {
        String cursor = "";
        for (int left = size / 2; left > 0; left -= PAGE) {
            cursor = api.get("/memories?space=" + space + "&limit=" + Math.min(left, PAGE) + "&cursor=" + cursor)
                    .path("next_cursor")
                    .asText("");
        }
        return cursor;
    }

    private static Write write(String space, int number) {
        String name = UUID.randomUUID().toString();
        return new Write(
                space,
                "repo:service-" + number % SCOPES,
                "setting-" + name,
                KINDS.get(number % KINDS.size()),
                number % PINNED_EVERY == 0 ? "pinned" : "normal",
                "The queue " + name + " holds at most " + number + " messages.");
    }
}
