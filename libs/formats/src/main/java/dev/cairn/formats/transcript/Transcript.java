package dev.cairn.formats.transcript;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of reading a log.
 *
 * @param turns empty if the log is a sub-agent's
 * @param warnings sentences about what was skipped or guessed; they never quote the conversation
 * @param cursor where to resume reading; the start, for a format that can only be read whole
 * @param more whether reading stopped at its size limit, before the end of the log
 * @param restarted whether the log had been rewritten since the cursor was taken, and so was read from its start
 */
public record Transcript(
        TranscriptFormat adapter,
        LogMetadata facts,
        List<LogTurn> turns,
        int badLines,
        List<String> warnings,
        LogPosition cursor,
        boolean more,
        boolean restarted) {

    /**
     * Returns a copy with secrets redacted. Email addresses are kept; the server redacts those later if it is
     * configured to.
     */
    public Transcript redacted() {
        Redactor redactor = new Redactor(false);
        return withTurns(turns.stream()
                .map(turn -> turn.withContent(redactor.redact(turn.content()).text()))
                .toList());
    }

    /** Returns the host's name, or the source that a plain file declares. */
    public @Nullable String source() {
        return adapter.isHost() ? adapter.source() : facts.envelope().source();
    }

    /** Returns the log's session id, or else the file's name, so that a plain file stays one session as it grows. */
    public String sessionId(Path file) {
        return Objects.requireNonNullElseGet(facts.sessionId(), LogSource.of(file)::stem);
    }

    public Transcript requireTurns() {
        if (turns.isEmpty()) {
            throw CairnException.invalid(
                    "empty_transcript", ("The log has no turns. " + String.join(" ", remarks())).strip());
        }
        return this;
    }

    public Transcript withTurns(List<LogTurn> other) {
        return new Transcript(adapter, facts, other, badLines, warnings, cursor, more, restarted);
    }

    public Transcript withBadLines(int count) {
        return new Transcript(adapter, facts, turns, count, warnings, cursor, more, restarted);
    }

    /** Returns all the messages for the user about what was left out. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (facts.subAgent()) {
            remarks.add("It is a sub-agent's log, whose turns are not kept.");
        }
        if (badLines > 0) {
            remarks.add(badLines + (badLines == 1 ? " bad line was" : " bad lines were") + " skipped.");
        }
        remarks.addAll(warnings);
        return remarks;
    }
}
