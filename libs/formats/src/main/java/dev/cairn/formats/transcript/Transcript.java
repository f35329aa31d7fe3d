package dev.cairn.formats.transcript;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one reading of a log found.
 *
 * @param turns none if the log is a sub-agent's
 * @param warnings sentences about what was skipped or guessed; they quote nothing that was said
 * @param cursor where to read on from; the start, for a format that can only be read whole
 * @param more whether the reading stopped at its limit rather than at the end
 * @param restarted whether the log no longer held what the cursor had seen, and was read from its start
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

    /** The same with its secrets replaced. The server redacts again, and by its own setting e-mail addresses too. */
    public Transcript redacted() {
        Redactor redactor = new Redactor(false);
        return withTurns(turns.stream()
                .map(turn -> turn.withContent(redactor.redact(turn.content()).text()))
                .toList());
    }

    /** The host, or what a plain file says of itself. */
    public @Nullable String source() {
        return adapter.isHost() ? adapter.source() : facts.envelope().source();
    }

    /** The log's own id. A plain file is known by its name, so that it can grow. */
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

    /** All that a person should be told about what was left out. */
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
