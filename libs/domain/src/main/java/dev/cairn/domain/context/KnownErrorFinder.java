package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.ToolCallHint.Line;
import dev.cairn.domain.context.ToolCallSearch.Mention;
import dev.cairn.domain.context.ToolCallSearch.Mentions;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what is remembered about an error, and what was done about it the last time. */
final class KnownErrorFinder {
    /** How many turns after an error are searched for its fix. */
    private static final int FIX_LINES = 30;

    /** How many of an error's latest occurrences are looked at for one that was fixed. */
    private static final int OCCURRENCES = 3;

    /** A later command with this share of the failed one's words is another attempt at it. */
    private static final double SAME_COMMAND = 0.5;

    private static final int CHANGES = 2;
    private static final int CALL_CHARS = 300;
    private static final int REPLY_CHARS = 400;

    private KnownErrorFinder() {}

    static List<ToolCallHint> find(Mentions mentions, ErrorText error) {
        Stream<ToolCallHint> fix = mentions.passages(Role.TOOL, Role.USER).stream()
                .filter(earlier -> reports(earlier, error))
                .map(Mention::turn)
                .distinct()
                .sorted(Comparator.comparing(Turn::at).thenComparing(Turn::line).reversed())
                .limit(OCCURRENCES)
                .map(turn -> fix(turn, mentions.from(turn, FIX_LINES), error))
                .filter(note -> !note.lines().isEmpty())
                .limit(1);
        List<ToolCallHint> saved = mentions.memories(claim -> error.isQuotedIn(claim.content()));
        return Stream.concat(saved.stream().limit(2), fix).toList();
    }

    /** Whether an earlier turn shows this error. The exit code is ignored, because a pipe can hide a failure. */
    private static boolean reports(Mention earlier, ErrorText error) {
        return earlier.turn().role() == Role.USER
                ? error.isQuotedIn(earlier.text())
                : !earlier.command().commands().isEmpty() && error.isSameAs(ErrorText.of(earlier.turn()));
    }

    /** Builds a note from the edits, command and replies that fixed the error. The note has no lines if nothing did. */
    private static ToolCallHint fix(Turn origin, List<Mention> turns, ErrorText error) {
        if (turns.isEmpty() || turns.get(0).turn().id() != origin.id()) {
            return ToolCallHint.of(origin, List.of());
        }
        Mention first = turns.get(0);
        List<Mention> after = turns.subList(1, turns.size());
        int passed = indexOf(after, 0, later -> gotPast(first, later, error));
        boolean reran = passed < after.size();
        List<Mention> exchange = after.subList(
                0, indexOf(after, reran ? passed : 0, later -> later.turn().role() == Role.USER));
        List<Mention> work = reran ? after.subList(0, passed) : exchange;
        List<Mention> changes =
                work.stream().filter(each -> each.note() == ToolNote.EDITED).toList();
        if (!reran && changes.isEmpty()) {
            // There was no edit and no second attempt, so another command must have worked around the error.
            changes = work.stream()
                    .filter(each -> each.note() == ToolNote.RAN
                            && !each.command().commands().isEmpty())
                    .toList();
        }
        boolean failed = origin.role() == Role.USER || first.note() == ToolNote.FAILED;
        boolean stillFailing = exchange.stream().anyMatch(later -> reports(later, error));
        if (!reran && (!failed || changes.isEmpty() || (stillFailing && origin.role() == Role.TOOL))) {
            return ToolCallHint.of(origin, List.of());
        }
        Set<Mention> shown = new HashSet<>(changes.subList(Math.max(0, changes.size() - CHANGES), changes.size()));
        if (reran) {
            shown.add(after.get(passed));
        }
        Predicate<Mention> isReply = each -> each.turn().role() == Role.ASSISTANT;
        work.stream().filter(isReply).findFirst().ifPresent(shown::add);
        exchange.stream()
                .skip(reran ? passed : exchange.indexOf(changes.get(changes.size() - 1)))
                .filter(isReply)
                .findFirst()
                .ifPresent(shown::add);
        Stream<Line> lines = after.stream().filter(shown::contains).map(KnownErrorFinder::line);
        Line heading = origin.role() == Role.USER ? new Line("user", "[reported this error]") : line(first);
        return ToolCallHint.of(origin, Stream.concat(Stream.of(heading), lines).toList());
    }

    private static boolean gotPast(Mention failed, Mention later, ErrorText error) {
        return later.note() == ToolNote.RAN
                && failed.command().shareIn(later.command()) >= SAME_COMMAND
                && !error.isSameAs(ErrorText.of(later.turn()));
    }

    private static Line line(Mention mention) {
        Role role = mention.turn().role();
        return new Line(
                role.label(),
                Sentences.shorten(Statement.oneLine(mention.text()), role == Role.TOOL ? CALL_CHARS : REPLY_CHARS));
    }

    /** Returns the index of the first match at or after {@code from}, or the list's size if there is none. */
    private static int indexOf(List<Mention> turns, int from, Predicate<Mention> test) {
        return from + (int) turns.stream().skip(from).takeWhile(test.negate()).count();
    }
}
