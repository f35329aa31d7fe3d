package dev.cairn.evals.faults;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.faults.ClientWrite.Remember;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.scratch.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Sends one write at a time, and retries it with the same idempotency key until it is acknowledged. */
final class RetryingWriter {
    /**
     * The request timeout, which is shorter than the time for which a process is frozen. A write to a frozen gateway is
     * therefore retried on another gateway. When the first resumes, it handles the same write again, which tests the
     * idempotency key.
     */
    static final Duration TIMEOUT = Duration.ofSeconds(4);

    private static final Duration BACKOFF = Duration.ofMillis(250);
    private static final Duration GIVE_UP = Duration.ofMinutes(5);

    private final CairnClient user;
    private final Consumer<HttpReply> wrongAnswers;
    private final List<AcknowledgedWrite> acknowledged = new ArrayList<>();
    private final Map<String, String> lastJobs = new HashMap<>();
    private int repeats;

    RetryingWriter(CairnClient user, Consumer<HttpReply> wrongAnswers) {
        this.user = user;
        this.wrongAnswers = wrongAnswers;
    }

    void send(ClientWrite write) {
        HttpReply answer = write instanceof Remember edit && edit.asEdit() && isApplied(edit.key())
                ? sendWithRetries("PATCH", "/memories/" + edit.key(), Map.of("content", edit.content()))
                : sendWithRetries("POST", write.post().path(), write.post().body());
        if (answer.succeeded()) {
            String job = answer.json().path("job_id").textValue();
            acknowledged.add(new AcknowledgedWrite(write, job));
            if (job != null && write instanceof Remember remember) {
                lastJobs.put(remember.key(), job);
            }
        }
    }

    List<AcknowledgedWrite> acknowledged() {
        return acknowledged;
    }

    int repeats() {
        return repeats;
    }

    /**
     * Returns whether the last write to this memory key has been applied. Only then may an edit be sent, because an
     * edit takes effect at once and would overtake a write that is still queued.
     */
    private boolean isApplied(String key) {
        HttpReply job = user.tryGet("/jobs/" + lastJobs.get(key), TIMEOUT);
        return job.succeeded() && job.json().path("status").asText().equals("succeeded");
    }

    private HttpReply sendWithRetries(String method, String path, Object body) {
        String key = UUID.randomUUID().toString();
        Instant giveUp = Instant.now().plus(GIVE_UP);
        while (true) {
            HttpReply answer = user.send(method, path, body, TIMEOUT, "Idempotency-Key", key);
            if (!answer.succeeded() && answer.status() != HttpReply.NONE && answer.status() != 503) {
                wrongAnswers.accept(answer);
            }
            if (answer.status() != HttpReply.NONE && answer.status() < 500) {
                return answer;
            }
            if (Instant.now().isAfter(giveUp)) {
                throw CairnException.unavailable("no_recovery", "Cairn did not recover. " + answer);
            }
            repeats++;
            Pause.of(BACKOFF);
        }
    }
}
