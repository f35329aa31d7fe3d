package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.http.Answer;
import dev.cairn.evals.http.Gateways;
import dev.cairn.evals.scratch.Words;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A user who reads and writes made-up prose. */
record Agent(Gateways api, Random random) {
    private static final int TURN_WORDS = 25;
    private static final int MEMORY_WORDS = 10;
    private static final int QUERY_WORDS = 6;
    private static final int KEYS = 200;

    static Agent numbered(Gateways admin, int number) {
        return new Agent(admin.newUser("agent-" + number), new Random(number));
    }

    /** Runs the work for all of them at once. */
    static void together(List<Agent> agents, Consumer<Agent> work) {
        ExecutorService threads = Executors.newFixedThreadPool(agents.size());
        try {
            agents.stream()
                    .map(agent -> CompletableFuture.runAsync(() -> work.accept(agent), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof CairnException known ? known : e;
        } finally {
            threads.shutdownNow();
        }
    }

    /** {@code route} is /search or /context. */
    Answer read(String route, String scope) {
        return api.post(route, Map.of("scope", scope, "query", Words.prose(random, QUERY_WORDS)));
    }

    /** A new memory or, more often as time goes on, a new version of one. */
    Answer remember(String scope) {
        return api.post(
                "/memories",
                Map.of("scope", scope, "key", "note-" + random.nextInt(KEYS), "content", sentence(MEMORY_WORDS)));
    }

    Answer converse(String scope, int turns) {
        return converse(
                scope, Stream.generate(() -> sentence(TURN_WORDS)).limit(turns).toList());
    }

    Answer converse(String scope, List<String> said) {
        List<Map<String, String>> turns = said.stream()
                .map(text -> Map.of("role", "user", "content", text))
                .toList();
        return api.post("/conversations", Map.of("scope", scope, "session_id", UUID.randomUUID(), "turns", turns));
    }

    /** Waits for the job of an accepted write, and fails unless that succeeds. */
    void await(Answer accepted) {
        Answer job = accepted;
        while (!job.json().path("status").asText().equals("succeeded")) {
            if (job.json().path("status").asText().equals("failed")) {
                throw CairnException.unavailable(
                        "job_failed", "A job failed: " + job.json().path("error"));
            }
            job = api.get("/jobs/" + job.json().path("job_id").asText() + "?wait=60");
        }
    }

    private String sentence(int words) {
        return "The " + Words.prose(random, words) + ".";
    }
}
