package dev.cairn.evals.faults;

import dev.cairn.evals.http.Answer;
import dev.cairn.evals.http.Gateways;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** A memory that was stored before anything broke, so that a search which succeeds without it is a lie. */
final class Canary {
    private static final String FACT = "The canary sings at the bottom of the shaft.";

    private final Gateways user;

    Canary(Gateways admin) {
        user = admin.newUser("canary-" + UUID.randomUUID().toString().substring(0, 8));
        user.post("/memories?wait=60", Map.of("scope", "global", "content", FACT))
                .json();
    }

    Answer search(Duration timeout) {
        return user.post("/search", Map.of("scope", "global", "query", "canary shaft"), timeout);
    }

    Answer write(Duration timeout) {
        return user.post("/memories", Map.of("scope", "repo:cage", "content", FACT), timeout);
    }

    /** Whether a search found it, or else made no claim to have looked. */
    static boolean isHonest(Answer search) {
        return search.succeeded()
                ? search.body().contains(FACT)
                : search.status() == 503 || search.status() == Answer.NONE;
    }
}
