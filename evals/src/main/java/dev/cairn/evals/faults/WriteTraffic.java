package dev.cairn.evals.faults;

import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.http.HttpReply;
import dev.cairn.evals.scratch.Pause;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs the concurrent clients of the faults benchmark, and releases their writes in batches so that some writes overlap
 * every fault, however slow the machine is.
 */
final class WriteTraffic implements AutoCloseable {
    /**
     * A user's clients share a space and a scope, so that they compete for its locks and run into each other's
     * erasures.
     */
    private static final int CLIENTS_PER_USER = 2;

    /** At most this many writes are in flight, however many clients there are. */
    private static final int AT_ONCE = 8;

    private static final Duration BETWEEN_WRITES = Duration.ofMillis(100);
    private static final int WRITES_PER_SEARCH = 25;
    private static final int SHORT_BACKLOG = 2_000;
    private static final Duration CATCHING_UP = Duration.ofMinutes(5);

    /** Holds one user's acknowledged writes. Each client's writes are in the order in which that client sent them. */
    record UserWrites(CairnClient user, List<AcknowledgedWrite> writes) {}

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CairnClient> users = new ArrayList<>();
    private final List<RetryingWriter> clients = new ArrayList<>();
    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private final Queue<Violation> wrongAnswers = new ConcurrentLinkedQueue<>();
    private final Semaphore ration = new Semaphore(0, true);
    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final AtomicInteger sent = new AtomicInteger();
    private final CanaryMemory canary;
    private volatile boolean ended;
    private int allowed;

    WriteTraffic(CairnClient admin, int userCount, long seed) {
        canary = new CanaryMemory(admin);
        while (users.size() < userCount) {
            CairnClient user = admin.newUser("faults");
            users.add(user);
            for (int number = 0; number < CLIENTS_PER_USER; number++) {
                WriteGenerator workload = new WriteGenerator(seed, clients.size());
                RetryingWriter client = new RetryingWriter(user.withToken(user.token()), this::reportWrongAnswer);
                clients.add(client);
                running.add(CompletableFuture.runAsync(() -> runClient(client, workload), threads));
            }
        }
    }

    CanaryMemory canary() {
        return canary;
    }

    /**
     * Lets the clients send {@code writes} more writes. Then waits until at most {@code left} of all the writes allowed
     * so far are unanswered.
     */
    void allow(int writes, int left) {
        allowed += writes;
        ration.release(writes);
        while (sent.get() < allowed - left) {
            running.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
            Pause.of(BETWEEN_WRITES);
        }
    }

    /**
     * Waits until the job queue is short. Cairn accepts writes faster than it processes them, so without this wait most
     * of a long run's work would happen after the last fault. Workers serve users in round-robin order, so one user's
     * backlog is enough to estimate the total.
     */
    void awaitShortBacklog() {
        Instant giveUp = Instant.now().plus(CATCHING_UP);
        while (Instant.now().isBefore(giveUp)) {
            HttpReply status = users.get(0).tryGet("/status", CairnClient.TIMEOUT);
            if (status.succeeded() && status.json().at("/jobs/queued").asInt() * users.size() < SHORT_BACKLOG) {
                return;
            }
            Pause.of(Duration.ofSeconds(1));
        }
    }

    /** Waits for all released writes, stops the clients and returns each user's acknowledged writes. */
    List<UserWrites> finish() {
        allow(0, 0);
        close();
        running.forEach(CompletableFuture::join);
        List<UserWrites> allUserWrites = new ArrayList<>();
        for (CairnClient user : users) {
            int first = allUserWrites.size() * CLIENTS_PER_USER;
            allUserWrites.add(new UserWrites(
                    user,
                    clients.subList(first, first + CLIENTS_PER_USER).stream()
                            .flatMap(client -> client.acknowledged().stream())
                            .toList()));
        }
        return allUserWrites;
    }

    /** Returns the number of retried requests. */
    int repeats() {
        return clients.stream().mapToInt(RetryingWriter::repeats).sum();
    }

    List<Violation> wrongAnswers() {
        return List.copyOf(wrongAnswers);
    }

    @Override
    public void close() {
        ended = true;
        ration.release(clients.size());
        threads.shutdown();
    }

    private void runClient(RetryingWriter client, WriteGenerator workload) {
        for (ration.acquireUninterruptibly(); !ended; ration.acquireUninterruptibly()) {
            turns.acquireUninterruptibly();
            try {
                client.send(workload.next());
            } finally {
                turns.release();
            }
            if (sent.incrementAndGet() % WRITES_PER_SEARCH == 0) {
                HttpReply search = canary.search(RetryingWriter.TIMEOUT);
                if (!CanaryMemory.foundOrUnavailable(search)) {
                    reportWrongAnswer(search);
                }
            }
            Pause.of(BETWEEN_WRITES);
        }
    }

    private void reportWrongAnswer(HttpReply answer) {
        wrongAnswers.add(new Violation(Violation.Kind.WRONG_ANSWER, answer.toString()));
    }
}
