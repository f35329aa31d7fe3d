package dev.cairn.cli.capture;

import dev.cairn.cli.capture.CaptureSpool.Conversation;
import dev.cairn.cli.workspace.ProjectName;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.formats.transcript.LogPosition;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the new turns in an agent host's log to the {@link CaptureSpool} (the queue of turns to send), if the capture
 * rules allow. Turns are queued before the {@link LogBookmark} moves past them, so a crash loses no turn.
 */
record LogSpooler(CaptureFolder folder, CaptureRules rules, CaptureSpool spool) {
    private static final int CHARS_AT_A_TIME = 1_000_000;

    /**
     * Turns are sent as old history, and not as an ongoing conversation, if the last of them is older than this. Turns
     * that a hook reported always count as ongoing.
     */
    private static final Duration LIVE = Duration.ofHours(12);

    /** Spools the log that a hook reported, from its bookmark or else from its start. */
    Conversation read(HostLog log, CaptureRequest request) throws IOException {
        LogBookmark mark = LogBookmark.read(folder, log);
        return readOn(log, mark, Instant.EPOCH, request).conversation();
    }

    /**
     * Queues the turns from {@code since} on, for {@code cairn capture}. If {@code since} is earlier than the time in
     * the log's bookmark, the log is read again from its start.
     */
    void follow(HostLog log, Instant since) throws IOException {
        LogBookmark mark = LogBookmark.read(folder, log);
        if (mark != null && since.isBefore(mark.since())) {
            mark = new LogBookmark(mark.conversation(), "", List.of(), "", since, Instant.EPOCH);
        }
        if (mark == null || !mark.stamp().equals(log.stamp())) {
            readOn(log, mark, since, null);
        }
    }

    private LogBookmark readOn(
            HostLog log, @Nullable LogBookmark start, Instant wanted, @Nullable CaptureRequest request)
            throws IOException {
        Instant since = start == null || wanted.isAfter(start.since()) ? wanted : start.since();
        Instant lastRead = start == null ? Instant.EPOCH : start.readAt();
        LogBookmark mark = start;
        Transcript part;
        do {
            Instant now = Instant.now();
            part = log.readOn(mark == null ? LogPosition.START : LogPosition.parse(mark.cursor()), CHARS_AT_A_TIME);
            Conversation conversation = conversation(log, part, mark, request);
            Set<String> seen = new HashSet<>(mark == null ? List.of() : mark.seen());
            List<LogTurn> fresh = part.turns().stream()
                    .filter(turn -> !seen.contains(turn.id()) && isWanted(turn, since, lastRead))
                    .toList();
            if (!fresh.isEmpty()
                    && rules.allowsAll(
                            conversation.folders().stream().map(Path::of).toList())) {
                spool.addTurns(conversation, fresh, request != null || isRecent(fresh.get(fresh.size() - 1)));
            }
            List<String> ids = part.cursor().equals(LogPosition.START)
                    ? part.turns().stream()
                            .map(LogTurn::id)
                            .filter(Objects::nonNull)
                            .toList()
                    : List.of();
            mark = new LogBookmark(
                    conversation, part.cursor().toString(), ids, part.more() ? "" : log.stamp(), since, now);
            mark.write(folder, log);
        } while (part.more());
        return mark;
    }

    /**
     * Whether a turn may be sent. A turn without a time is dropped if capture was paused at any point since the last
     * read, because it may have been said during that pause.
     */
    private boolean isWanted(LogTurn turn, Instant since, Instant lastRead) {
        Instant at = turn.at();
        return at == null ? !rules.wasPausedAfter(lastRead) : !at.isBefore(since) && !rules.wasPausedAt(at);
    }

    private static boolean isRecent(LogTurn turn) {
        return turn.at() == null || turn.at().plus(LIVE).isAfter(Instant.now());
    }

    private Conversation conversation(
            HostLog log, Transcript part, @Nullable LogBookmark mark, @Nullable CaptureRequest request) {
        if (!part.adapter().isHost()) {
            throw CairnException.invalid("unknown_format", log.name() + " is not the log of an agent host.");
        }
        String logged = part.facts().sessionId();
        Conversation known = mark == null ? null : mark.conversation();
        // A file that was truncated may now hold another conversation.
        if (known != null && part.restarted() && logged != null && !logged.equals(known.sessionId())) {
            known = null;
        }
        Set<String> folders = new LinkedHashSet<>(known == null ? List.of() : known.folders());
        // Put the folder where the conversation began first, if it still exists. The first folder decides the project,
        // even when the agent has since changed folders.
        String began = part.facts().workingDirectory();
        if (began != null && Files.isDirectory(Path.of(began))) {
            folders.add(began);
        }
        if (request != null) {
            request.folders().forEach(path -> folders.add(path.toString()));
        }
        folders.addAll(part.facts().directories());
        if (known != null && !known.scope().equals(Scope.GLOBAL.name())) {
            return new Conversation(known.sessionId(), known.scope(), known.origin(), List.copyOf(folders));
        }
        String reported = known != null ? known.sessionId() : request == null ? null : request.session();
        ProjectName project =
                project(folders.stream().map(Path::of).toList(), part.facts().gitRemote());
        return new Conversation(
                reported != null ? reported : Objects.requireNonNullElse(logged, log.stem()),
                project.scope(),
                project.origin(),
                List.copyOf(folders));
    }

    /** Finds the conversation's project. An excluded folder is not inspected, so that no error about it is reported. */
    private ProjectName project(List<Path> folders, @Nullable String remote) {
        boolean gone = folders.isEmpty() || !Files.isDirectory(folders.get(0));
        if (gone && remote != null) {
            return Workspace.ofRemote(remote);
        }
        return folders.isEmpty() || !rules.allows(folders.get(0))
                ? ProjectName.GLOBAL
                : Workspace.of(folders.get(0)).project();
    }
}
