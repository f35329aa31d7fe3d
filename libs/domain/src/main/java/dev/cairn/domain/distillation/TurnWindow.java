package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import dev.cairn.models.llm.TokenEstimate;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The part of a conversation that one LLM call sees: new turns, preceded by the last few that were already distilled.
 *
 * @param withheld the spans that the LLM must not see: those that a deleted memory cites, a request to forget hides, or
 *     a person excluded
 */
record TurnWindow(List<TurnExcerpt> excerpts, List<Span> withheld, ZoneId zone) {
    /** This many earlier turns are repeated, so that a user's answer is seen with the suggestion that it answers. */
    static final int OVERLAP_TURNS = 2;

    /** The repeated turns get at most the window's tokens divided by this, since they are paid for twice. */
    private static final int OVERLAP_PARTS = 5;

    /**
     * Only this many tokens of a tool's output are shown. Such output makes up most of a coding session, and little of
     * it is worth keeping.
     */
    static final int TOOL_TOKENS = 150;

    static final int HEADER_TOKENS = 5;

    private static final Pattern LINE_BREAK = Pattern.compile("\\R");
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("uuuu-MM-dd, EEEE", Locale.ENGLISH);

    /**
     * Builds a window from as many pending turns as fit, and at least part of the first.
     *
     * @param before the distilled turns that lead up to the pending ones
     * @param offset how much of the first pending turn is distilled already
     * @param withheld the spans that the LLM must not see
     */
    static TurnWindow cut(List<Turn> before, List<Turn> pending, int offset, int tokens, List<Span> withheld) {
        int overlap = tokens / OVERLAP_PARTS;
        List<TurnExcerpt> excerpts = new ArrayList<>();
        if (offset == 0) {
            before.forEach(turn -> excerpts.add(tail(turn, turn.text().length(), overlap / OVERLAP_TURNS)));
        }
        int left = tokens - overlap;
        for (Turn turn : pending) {
            boolean first = turn.id() == pending.get(0).id();
            int from = first ? Math.min(offset, turn.text().length()) : 0;
            int end = TokenEstimate.end(turn.text(), from, turn.role() == Role.TOOL ? TOOL_TOKENS : left);
            boolean partial = end < turn.text().length() && turn.role() != Role.TOOL;
            if (!first && (partial || left <= 0)) {
                break;
            }
            TurnExcerpt excerpt =
                    new TurnExcerpt(turn, turn.line(), tail(turn, from, overlap).start(), end, false);
            excerpts.add(excerpt);
            left -= partial
                    ? left
                    : HEADER_TOKENS + TokenEstimate.of(turn.text().substring(from, end));
        }
        return new TurnWindow(excerpts, withheld, ZoneOffset.UTC);
    }

    /**
     * Builds a window of a whole session, numbered as an agent does: from 1, counting only user and assistant turns.
     */
    static TurnWindow whole(List<Turn> turns, List<Span> withheld) {
        List<TurnExcerpt> excerpts = new ArrayList<>();
        int number = 0;
        for (Turn turn : turns) {
            int shown = turn.role() == Role.TOOL ? 0 : ++number;
            excerpts.add(new TurnExcerpt(turn, shown, 0, turn.text().length(), false));
        }
        return new TurnWindow(excerpts, withheld, ZoneOffset.UTC);
    }

    /**
     * Formats the window for the prompt. Each line of a turn after its first is indented, so that no text can be
     * mistaken for the start of another turn.
     */
    String render() {
        StringBuilder text = new StringBuilder();
        LocalDate shown = null;
        for (TurnExcerpt excerpt : excerpts) {
            Turn turn = excerpt.turn();
            LocalDate day = LocalDate.ofInstant(turn.at(), zone);
            if (!day.equals(shown)) {
                text.append("[date ").append(DAY.format(day)).append("]\n");
                shown = day;
            }
            String speaker = turn.speaker() == null ? "" : " (" + turn.speaker().replaceAll("[\\s\\v():]+", " ") + ")";
            text.append("[turn " + excerpt.number() + "] " + turn.role().label() + speaker + ": ")
                    .append(LINE_BREAK.matcher(visible(excerpt)).replaceAll("\n  "))
                    .append('\n');
        }
        return text.toString();
    }

    TurnWindow withholding(List<Span> spans) {
        return new TurnWindow(excerpts, spans, zone);
    }

    /** Returns a copy of the window that dates its turns in the user's time zone. */
    TurnWindow in(ZoneId usersZone) {
        return new TurnWindow(excerpts, withheld, usersZone);
    }

    /** Returns the window's last turn, which may be incomplete. */
    TurnExcerpt last() {
        return excerpts.get(excerpts.size() - 1);
    }

    /** Returns whether the last turn is incomplete, so that the next window must continue it. */
    boolean endsMidTurn() {
        return last().role() != Role.TOOL && last().end() < last().turn().text().length();
    }

    /** Returns whether the span overlaps one of the turn's withheld spans. */
    boolean withholds(Turn turn, Span span) {
        return withheldPassages(turn).stream().anyMatch(passage -> overlap(passage, span));
    }

    static boolean overlap(TextRange passage, Span span) {
        return passage.start() < span.end() && span.start() < passage.end();
    }

    private String visible(TurnExcerpt excerpt) {
        StringBuilder text = new StringBuilder();
        int from = excerpt.start();
        for (TextRange hidden : withheldPassages(excerpt.turn())) {
            if (hidden.end() > from && hidden.start() < excerpt.end()) {
                text.append(excerpt.turn().text(), from, Math.max(from, hidden.start()))
                        .append("[…]");
                from = Math.min(hidden.end(), excerpt.end());
            }
        }
        return text.append(excerpt.turn().text(), from, excerpt.end()).toString();
    }

    private List<TextRange> withheldPassages(Turn turn) {
        return RemovedRanges.of(withheld.stream()
                        .filter(span -> span.turnId() == turn.id())
                        .toList())
                .all()
                .stream()
                .map(cut -> new TextRange(cut.start(), cut.end()))
                .toList();
    }

    private static TurnExcerpt tail(Turn turn, int end, int tokens) {
        return new TurnExcerpt(turn, turn.line(), TokenEstimate.start(turn.text(), end, tokens), end, true);
    }
}
