package dev.cairn.cli.capture;

import dev.cairn.cli.capture.CaptureSpool.Conversation;
import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Sentences;
import dev.cairn.formats.settings.Settings;
import dev.cairn.formats.transcript.LogTurn;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Sends an agent host's new turns to the server. For each {@link CaptureRequest} that a hook saved, it copies the turns
 * into the {@link CaptureSpool} (a queue on disk), and then sends what is queued. Only one sender works at a time for
 * each host.
 */
final class CaptureSender {
    /**
     * The sender waits this long after a hook's event, since a host may call its stop hook before it logs the last
     * turn.
     */
    private static final Duration LOG_LAG = Duration.ofMillis(400);

    /**
     * Capture requests and hooks' marker files are deleted at this age. By then the host has deleted the logs that they
     * refer to.
     */
    private static final Duration KEPT = Duration.ofDays(30);

    /** Longer turns are split. At three bytes a character, a part stays below the server's limit of 1 MiB. */
    private static final int TURN_CHARS = 300_000;

    private final AgentProgram agent;
    private final Settings settings;
    private final CaptureFolder folder;
    private final CaptureSpool spool;
    private final HostLogFinder logs;

    CaptureSender(AgentProgram agent, Settings settings) {
        this.agent = agent;
        this.settings = settings;
        folder = CaptureFolder.of(settings.home(), agent);
        spool = new CaptureSpool(agent, folder);
        logs = new HostLogFinder(agent, settings);
    }

    /**
     * Sends the pending turns on behalf of a hook. Hooks may start many senders: one works, a second waits to go next,
     * and any others return at once and leave their work to the second. Returns false if the server could not be
     * reached.
     */
    boolean sendUnlessAnotherWaits() throws IOException {
        try (FileChannel queue = folder.openLock("queue.lock");
                FileChannel work = folder.openLock("work.lock")) {
            FileLock queued = queue.tryLock();
            if (queued == null) {
                return true;
            }
            work.lock();
            queued.release();
            return sendRound(null);
        }
    }

    /**
     * Sends the pending turns. If {@code since} is given, it also sends the turns that the logs hold from that time on.
     * With {@code refusedToo}, it retries what the server refused earlier. Returns false if the server could not be
     * reached.
     */
    boolean send(@Nullable Instant since, boolean refusedToo) throws IOException {
        try (FileChannel work = folder.openLock("work.lock")) {
            work.lock();
            if (refusedToo) {
                spool.retryRefused();
            }
            return sendRound(since);
        }
    }

    private boolean sendRound(@Nullable Instant since) throws IOException {
        CaptureRules rules = rules();
        if (rules.isPaused()) {
            return true;
        }
        CaptureSenderState state = CaptureSenderState.read(folder);
        try {
            LogSpooler reader = new LogSpooler(folder, rules, spool);
            for (Path file : CaptureFolder.files(folder.requests())) {
                CaptureRequest request = CaptureRequest.read(file);
                if (request == null || handle(request, reader, state) || isOld(file)) {
                    Files.delete(file);
                }
            }
            if (since != null) {
                follow(since, reader, state);
            }
            for (Path mark : CaptureFolder.files(folder.marks())) {
                if (isOld(mark)) {
                    Files.deleteIfExists(mark);
                }
            }
            spool.send(settings.home(), this::rules, () -> Api.of(settings), state);
            state.problems.remove(CaptureSenderState.SERVER);
            return true;
        } catch (CairnException failure) {
            state.failed(CaptureSenderState.SERVER, failure.code(), failure.detail());
            return failure.kind() != CairnException.Kind.UNAVAILABLE;
        } finally {
            state.save(folder);
        }
    }

    private void follow(Instant since, LogSpooler reader, CaptureSenderState state) throws IOException {
        attempt(logs.root(), state, () -> {
            for (HostLog log : logs.changedSince(since)) {
                attempt(log.file(), state, () -> reader.follow(log, since));
            }
        });
    }

    /** Queues the turns that a hook's request refers to. Returns false if the request must be kept for a retry. */
    private boolean handle(CaptureRequest request, LogSpooler reader, CaptureSenderState state) throws IOException {
        if (!logs.hostKeepsLogs()) {
            return attempt(request.folders().get(0), state, () -> spoolFromEvent(request));
        }
        LockSupport.parkNanos(Math.min(
                LOG_LAG.toNanos(),
                Duration.between(
                                Instant.now(),
                                Instant.ofEpochMilli(request.at()).plus(LOG_LAG))
                        .toNanos()));
        return attempt(Objects.requireNonNullElse(request.log(), logs.root()), state, () -> {
            Optional<HostLog> log = logs.of(request);
            if (log.isPresent()) {
                spoolCompaction(request, reader.read(log.get(), request));
            }
        });
    }

    private void spoolFromEvent(CaptureRequest request) throws IOException {
        String session = request.session();
        if (session == null) {
            return;
        }
        ProjectName project = Workspace.of(request.folders().get(0)).project();
        Conversation conversation = new Conversation(
                session,
                project.scope(),
                project.origin(),
                request.folders().stream().map(Path::toString).toList());
        Role role = request.kind() == CaptureRequest.Kind.PROMPT ? Role.USER : Role.ASSISTANT;
        List<LogTurn> parts = new ArrayList<>();
        for (String rest = Objects.requireNonNullElse(request.text(), ""); !rest.isEmpty(); ) {
            String part = Sentences.head(rest, TURN_CHARS);
            String id = role.label() + "-" + request.at() + "-" + parts.size();
            parts.add(new LogTurn(id, role, null, Instant.ofEpochMilli(request.at()), part));
            rest = rest.substring(part.length());
        }
        spool.addTurns(conversation, parts, true);
        spoolCompaction(request, conversation);
    }

    private void spoolCompaction(CaptureRequest request, Conversation conversation) throws IOException {
        if (request.kind() == CaptureRequest.Kind.COMPACTION
                || request.kind() == CaptureRequest.Kind.POSSIBLE_COMPACTION) {
            spool.addCompaction(conversation, request.kind() == CaptureRequest.Kind.COMPACTION);
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    /**
     * Runs a step. A failure is recorded in {@code state} instead of being thrown, so that other logs are still read.
     * Returns false if the step failed for a cause that the user can fix, and so should be retried.
     */
    private static boolean attempt(Path subject, CaptureSenderState state, Step step) throws IOException {
        try {
            state.problems.remove(subject.toString());
            step.run();
            return true;
        } catch (CairnException failure) {
            if (!failure.code().equals("empty_transcript")) {
                state.failed(subject.toString(), failure.code(), failure.detail());
            }
            return failure.code().equals("empty_transcript") || failure.code().equals("unknown_format");
        } catch (InvalidPathException foreign) {
            state.failed(subject.toString(), "invalid_folder", subject + " names a folder that cannot exist here.");
            return true;
        }
    }

    private CaptureRules rules() {
        return CaptureRules.load(settings.home(), agent);
    }

    private static boolean isOld(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified()).plus(KEPT).isBefore(Instant.now());
    }
}
