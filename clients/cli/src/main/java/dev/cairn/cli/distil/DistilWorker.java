package dev.cairn.cli.distil;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.capture.CaptureFolder;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Sentences;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes memories from conversations with an agent host's own model. It fetches prompts (the API's "questions") from the
 * server one at a time, runs each through the model, and posts the reply. It saves no progress, because the server
 * offers an unanswered prompt again.
 */
public final class DistilWorker {
    private static final String QUESTIONS = "/own-models/questions";

    /**
     * The worker exits after this long without work, and the next hook starts a new one. The time is longer than the
     * server waits before summarising an idle session, so the worker is still there to write that summary.
     */
    private static final Duration LONGEST_IDLE = Duration.ofMinutes(45);

    /**
     * The longest delay between polls that the server asks for while one of its jobs is running. A longer delay means
     * that no prompt is coming soon, so {@link #inForeground} stops.
     */
    private static final Duration JOB_WAIT = Duration.ofSeconds(2);

    private static final Duration OUTAGE_WAIT = Duration.ofMinutes(1);
    private static final Duration TICK = Duration.ofSeconds(1);
    /** The server's limit on a reply's length, which no usable reply comes near. */
    private static final int ANSWER_CHARS = 200_000;

    private final HostConnection connection;
    private final CaptureFolder folder;
    /**
     * A file that tells the running worker to ask the server for work now. It is created after a hook's turns are sent,
     * and the worker deletes it just before it asks.
     */
    private final Path wakeUpFile;

    private int calls;

    public DistilWorker(HostConnection connection) {
        this.connection = connection;
        folder = CaptureFolder.of(connection.home(), connection.host());
        wakeUpFile = folder.root().resolve("distill.news");
    }

    /** Works until no prompt is due soon or the host fails. If a worker is already running, it is woken instead. */
    public void inBackground() throws IOException {
        Files.write(wakeUpFile, new byte[0]);
        while (Files.exists(wakeUpFile)) {
            try (FileChannel only = folder.openLock("distill.lock")) {
                if (only.tryLock() == null) {
                    return;
                }
                workUntilIdle();
            }
        }
    }

    /** Answers all pending prompts, even for sessions that are still active, and returns the number answered. */
    int inForeground() throws IOException {
        Instant end = Instant.now().plus(LONGEST_IDLE);
        Optional<Duration> wait = step(true);
        while (wait.isPresent()
                && wait.get().compareTo(JOB_WAIT) <= 0
                && Instant.now().isBefore(end)) {
            end = wait.get().isZero() ? Instant.now().plus(LONGEST_IDLE) : end;
            LockSupport.parkNanos(wait.get().toNanos());
            wait = step(true);
        }
        return calls;
    }

    private void workUntilIdle() throws IOException {
        Instant active = Instant.now();
        while (true) {
            boolean woken = Files.deleteIfExists(wakeUpFile);
            Optional<Duration> wait = backgroundStep();
            if (woken || wait.filter(Duration::isZero).isPresent()) {
                active = Instant.now();
            }
            Instant next = wait.map(Instant.now()::plus).orElse(Instant.MAX);
            if (next.isAfter(active.plus(LONGEST_IDLE))) {
                return;
            }
            // This polls the wall clock, because a timer would stop while the machine sleeps.
            while (Instant.now().isBefore(next)
                    && !Files.exists(wakeUpFile)
                    && DistilSettings.isOn(connection.home(), connection.host())) {
                LockSupport.parkNanos(TICK.toNanos());
            }
        }
    }

    /**
     * Runs {@link #step}, and returns how long to wait before the next one. A server outage gives {@link #OUTAGE_WAIT}.
     * Any other failed call gives empty, which ends the worker until the next hook starts another.
     */
    private Optional<Duration> backgroundStep() throws IOException {
        try {
            return step(false);
        } catch (CairnException failure) {
            return failure.kind() == CairnException.Kind.UNAVAILABLE ? Optional.of(OUTAGE_WAIT) : Optional.empty();
        }
    }

    /**
     * Answers one prompt, if the server has one. Returns how long to wait before the next step, or empty if no work is
     * pending or distilling is off. With {@code hurry}, sessions that are still active are included.
     */
    private Optional<Duration> step(boolean hurry) throws IOException {
        Optional<DistilSettings> settings = DistilSettings.read(connection.home(), connection.host());
        if (settings.isEmpty()) {
            return Optional.empty();
        }
        try (FileChannel turn = folder.openLock("distill-call.lock")) {
            turn.lock();
            Api api = new Api(endpoint());
            JsonNode next = api.post(QUESTIONS, Map.of("hurry", hurry));
            if (next.hasNonNull("question")) {
                answer(api, settings.get(), next.get("question"));
                return Optional.of(Duration.ZERO);
            }
            return Optional.of(next.path("retry_seconds"))
                    .filter(JsonNode::isNumber)
                    .map(seconds -> Duration.ofSeconds(seconds.asLong()));
        }
    }

    private void answer(Api api, DistilSettings settings, JsonNode question) throws IOException {
        Map<String, String> answer = Map.of();
        try {
            answer = Map.of("text", Sentences.head(reply(settings, question), ANSWER_CHARS));
            calls++;
        } finally {
            submitAnswer(api, question.path("id").asLong(), answer);
        }
    }

    private String reply(DistilSettings settings, JsonNode question) throws IOException {
        try {
            return ask(
                    settings,
                    question.path("instructions").asText(),
                    question.path("data").asText());
        } catch (CairnException refusal) {
            // Try a trivial prompt. If that fails too, the host is broken and the error is thrown. Otherwise only the
            // real prompt failed, so it gets an empty reply, which keeps it from blocking later prompts.
            ask(settings, "Answer with the word OK.", "Are you there?");
            return "";
        }
    }

    private String ask(DistilSettings settings, String instructions, String data) throws IOException {
        Path file = folder.root().resolve("distill").resolve("instructions.md").toAbsolutePath();
        folder.write(file, instructions);
        try {
            HostProcessRunner command = new HostProcessRunner(settings.currentProgram(), file.resolveSibling(""));
            HeadlessModel model = connection.host() == Host.CODEX
                    ? new CodexModel(command, settings.model())
                    : new ClaudeCodeModel(command, settings.model());
            return model.ask(file, data);
        } finally {
            Files.deleteIfExists(file);
        }
    }

    /**
     * Posts the model's reply. It is no error if the server has withdrawn the prompt meanwhile, as after an erasure.
     */
    private static void submitAnswer(Api api, long question, Map<String, String> answer) {
        try {
            api.post(QUESTIONS + "/" + question + "/answer", answer);
        } catch (CairnException failure) {
            if (!failure.code().equals("question_not_found")) {
                throw failure;
            }
        }
    }

    /**
     * Reads the endpoint each time, since {@code cairn connect} may have replaced the token while this process waited.
     */
    private Endpoint endpoint() {
        return HostConnection.of(connection.host()).endpoint();
    }
}
