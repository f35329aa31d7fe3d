package dev.cairn.evals.load;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.scratch.MadeUpWords;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Simulates a user who searches for and writes random made-up text. */
record SimulatedUser(CairnClient api, Random random) {
    private static final int TURN_WORDS = 25;
    private static final int MEMORY_WORDS = 10;
    private static final int QUERY_WORDS = 6;
    private static final int KEYS = 200;

    static List<SimulatedUser> createUsers(CairnClient admin, int count) {
        return IntStream.range(0, count)
                .mapToObj(seed -> new SimulatedUser(admin.newUser("agent"), new Random(seed)))
                .toList();
    }

    /** Runs the work for all the given users in parallel, and waits until all have finished. */
    static void runInParallel(List<SimulatedUser> agents, Consumer<SimulatedUser> work) {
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

    /** Sends a random query to {@code route}, which is /search or /context. */
    HttpReply read(String route, String scope) {
        return post(route, Map.of("scope", scope, "query", MadeUpWords.prose(random, QUERY_WORDS)));
    }

    /** Writes a memory under a random key from a fixed pool, so later writes increasingly update existing memories. */
    HttpReply remember(String scope) {
        return post(
                "/memories",
                Map.of("scope", scope, "key", "note-" + random.nextInt(KEYS), "content", sentence(MEMORY_WORDS)));
    }

    HttpReply converse(String scope, int turns) {
        return converse(
                scope, Stream.generate(() -> sentence(TURN_WORDS)).limit(turns).toList());
    }

    HttpReply converse(String scope, List<String> said) {
        List<Map<String, String>> turns = said.stream()
                .map(text -> Map.of("role", "user", "content", text))
                .toList();
        return post("/conversations", Map.of("scope", scope, "session_id", UUID.randomUUID(), "turns", turns));
    }

    /** Waits for the job of an accepted write, and fails unless the job succeeds. */
    void await(HttpReply accepted) {
        api.await(accepted.json());
    }

    /** Posts without retrying, because refused requests are part of the measurement. */
    private HttpReply post(String path, Object body) {
        return api.tryPost(path, body, CairnClient.TIMEOUT);
    }

    private String sentence(int words) {
        return "The " + MadeUpWords.prose(random, words) + ".";
    }
}
