package dev.cairn.evals.faults;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.http.HttpReply;
import java.time.Duration;
import java.util.Map;

/**
 * Stores one known memory before any fault is injected, so that a search that succeeds without finding it can be
 * reported as wrong.
 */
final class CanaryMemory {
    private static final String FACT = "The canary sings at the bottom of the shaft.";

    private final CairnClient user;

    CanaryMemory(CairnClient admin) {
        user = admin.newUser("canary");
        user.remember("global", "canary", "fact", FACT);
    }

    HttpReply search(Duration timeout) {
        return user.tryPost("/search", Map.of("scope", "global", "query", "canary shaft"), timeout);
    }

    HttpReply write(Duration timeout) {
        return user.tryPost("/memories", Map.of("scope", "repo:cage", "content", FACT), timeout);
    }

    /** Returns whether the search either found the memory or openly failed, with 503 or no reply. */
    static boolean foundOrUnavailable(HttpReply search) {
        return search.succeeded()
                ? search.body().contains(FACT)
                : search.status() == 503 || search.status() == HttpReply.NONE;
    }
}
