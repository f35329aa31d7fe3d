package dev.cairn.evals.scratch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.http.Answer;
import dev.cairn.evals.http.Gateways;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** What a server still has to do for one user: jobs, vectors, and sessions that wait for the LLM. */
public final class Backlog {
    /** Longer than the waits between a job's attempts, and than those before Cairn catches up after an outage. */
    private static final Duration STALLED = Duration.ofMinutes(2);

    private Backlog() {}

    /** False if it stopped shrinking first. */
    public static boolean awaitEmpty(Gateways user, Duration poll) {
        long least = Long.MAX_VALUE;
        Instant giveUp = Instant.now().plus(STALLED);
        while (Instant.now().isBefore(giveUp)) {
            Answer status = user.get("/status");
            long size = status.succeeded() ? size(user, status.json()) : Long.MAX_VALUE;
            if (size == 0) {
                return true;
            }
            if (size < least) {
                least = size;
                giveUp = Instant.now().plus(STALLED);
            }
            Pause.of(poll);
        }
        return false;
    }

    private static long size(Gateways user, JsonNode status) {
        long waiting = status.requiredAt("/llm/sessions_waiting").asLong();
        return (waiting == 0 ? 0 : Math.max(0, waiting - givenUp(user)))
                + Stream.of("/jobs/queued", "/jobs/running", "/jobs/retrying", "/index/pending")
                        .mapToLong(part -> status.requiredAt(part).asLong())
                        .sum();
    }

    /** A session whose catching up has failed waits for a person to retry that job. */
    private static long givenUp(Gateways user) {
        return user.get("/jobs?status=failed&limit=1000")
                .json()
                .path("items")
                .valueStream()
                .filter(job -> job.path("kind").asText().equals("distillation"))
                .count();
    }
}
