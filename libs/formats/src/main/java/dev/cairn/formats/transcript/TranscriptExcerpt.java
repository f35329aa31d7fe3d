package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import dev.cairn.core.redact.Redactor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of the MCP tool {@code memory_transcript_read}, whether the server or {@code cairn mcp} reads the log.
 *
 * @param nextSinceTurn where the next call should continue; null if the rest of the log fitted
 */
public record TranscriptExcerpt(
        String status,
        TranscriptFormat adapter,
        int turnCount,
        List<Numbered> turns,
        @Nullable Integer nextSinceTurn,
        @Nullable List<String> warnings) {
    /** This keeps the result within the 25,000 tokens that Claude Code accepts from a tool. */
    private static final int CHARS = 60_000;

    /** This is about the size of a turn's JSON without its content. */
    private static final int FRAME_CHARS = 80;

    /** One turn. {@code turnIndex} counts prompts from 0, and a prompt's replies and tool results share its number. */
    public record Numbered(
            int turnIndex,
            Role role,
            String content,
            @Nullable String toolName,
            @Nullable Long ts) {}

    /**
     * Returns the redacted exchanges after number {@code sinceTurn}. An exchange is a prompt with its replies and tool
     * results. As many whole exchanges as fit are returned, and the first even if it does not fit.
     */
    public static TranscriptExcerpt of(Transcript transcript, @Nullable Integer sinceTurn) {
        List<List<LogTurn>> exchanges = exchanges(transcript.turns());
        Redactor redactor = new Redactor(false);
        List<Numbered> shown = new ArrayList<>();
        int index = sinceTurn == null ? 0 : Math.max(0, Math.min(sinceTurn, exchanges.size()) + 1);
        long chars = 0;
        for (; index < exchanges.size(); index++) {
            chars += exchanges.get(index).stream()
                    .mapToLong(turn -> turn.content().length() + FRAME_CHARS)
                    .sum();
            if (chars > CHARS && !shown.isEmpty()) {
                break;
            }
            for (LogTurn turn : exchanges.get(index)) {
                shown.add(new Numbered(
                        index,
                        turn.role(),
                        redactor.redact(turn.content()).text(),
                        turn.role() == Role.TOOL ? turn.name() : null,
                        turn.at() == null ? null : turn.at().toEpochMilli()));
            }
        }
        List<String> remarks = transcript.remarks();
        return new TranscriptExcerpt(
                "ok",
                transcript.adapter(),
                shown.size(),
                shown,
                index < exchanges.size() ? index - 1 : null,
                remarks.isEmpty() ? null : remarks);
    }

    private static List<List<LogTurn>> exchanges(List<LogTurn> turns) {
        List<List<LogTurn>> exchanges = new ArrayList<>();
        boolean prompted = false;
        for (LogTurn turn : turns) {
            if (exchanges.isEmpty() || (prompted && turn.role() == Role.USER)) {
                exchanges.add(new ArrayList<>());
            }
            prompted |= turn.role() == Role.USER;
            exchanges.get(exchanges.size() - 1).add(turn);
        }
        return exchanges;
    }
}
