package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.ToolCallHint.HintLine;
import dev.cairn.domain.context.ToolCallSearch.MatchedPassage;
import dev.cairn.domain.context.ToolCallSearch.TermLookup;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what is remembered about an error, and how it was fixed the last time. */
final class KnownErrorFinder {
    /** A fix is searched for in this many turns after the error. */
    private static final int FIX_LINES = 30;

    /** This many of an error's latest occurrences are searched for a fix. */
    private static final int OCCURRENCES = 3;

    /**
     * A later command counts as a retry of the failed command if it has at least this share of that command's words.
     */
    private static final double SAME_COMMAND = 0.5;

    private static final int CHANGES = 2;
    private static final int CALL_CHARS = 300;
    private static final int REPLY_CHARS = 400;

    private KnownErrorFinder() {}

    static List<ToolCallHint> find(TermLookup mentions, ErrorText error) {
        Stream<ToolCallHint> fix = mentions.passages(Role.TOOL, Role.USER).stream()
                .filter(earlier -> reports(earlier, error))
                .map(MatchedPassage::turn)
                .distinct()
                .sorted(Comparator.comparing(Turn::at).thenComparing(Turn::line).reversed())
                .limit(OCCURRENCES)
                .map(turn -> fix(turn, mentions.from(turn, FIX_LINES), error))
                .filter(note -> !note.lines().isEmpty())
                .limit(1);
        List<ToolCallHint> saved = mentions.memories(claim -> error.isQuotedIn(claim.content()));
        return Stream.concat(saved.stream().limit(2), fix).toList();
    }

    /**
     * Whether an earlier turn shows this error: the user quoted it, or a command printed it. The command's exit code is
     * ignored, because a pipe can hide a failure.
     */
    private static boolean reports(MatchedPassage earlier, ErrorText error) {
        return earlier.turn().role() == Role.USER
                ? error.isQuotedIn(earlier.text())
                : !earlier.command().commands().isEmpty() && error.isSameAs(ErrorText.of(earlier.turn()));
    }

    /**
     * Builds a hint from the edits, command and replies that fixed the error. The hint has no lines if no fix is found.
     */
    private static ToolCallHint fix(Turn origin, List<MatchedPassage> turns, ErrorText error) {
        if (turns.isEmpty() || turns.get(0).turn().id() != origin.id()) {
            return ToolCallHint.of(origin, List.of());
        }
        MatchedPassage first = turns.get(0);
        List<MatchedPassage> after = turns.subList(1, turns.size());
        int passed = indexOf(after, 0, later -> gotPast(first, later, error));
        boolean reran = passed < after.size();
        List<MatchedPassage> exchange = after.subList(
                0, indexOf(after, reran ? passed : 0, later -> later.turn().role() == Role.USER));
        List<MatchedPassage> work = reran ? after.subList(0, passed) : exchange;
        List<MatchedPassage> changes = work.stream()
                .filter(each -> each.note() == ToolCallLabel.EDITED)
                .toList();
        if (!reran && changes.isEmpty()) {
            // No file was edited and no retry succeeded, so the other commands that ran are taken to be the fix.
            changes = work.stream()
                    .filter(each -> each.note() == ToolCallLabel.RAN
                            && !each.command().commands().isEmpty())
                    .toList();
        }
        boolean failed = origin.role() == Role.USER || first.note() == ToolCallLabel.FAILED;
        boolean stillFailing = exchange.stream().anyMatch(later -> reports(later, error));
        if (!reran && (!failed || changes.isEmpty() || (stillFailing && origin.role() == Role.TOOL))) {
            return ToolCallHint.of(origin, List.of());
        }
        Set<MatchedPassage> shown =
                new HashSet<>(changes.subList(Math.max(0, changes.size() - CHANGES), changes.size()));
        if (reran) {
            shown.add(after.get(passed));
        }
        Predicate<MatchedPassage> isReply = each -> each.turn().role() == Role.ASSISTANT;
        work.stream().filter(isReply).findFirst().ifPresent(shown::add);
        exchange.stream()
                .skip(reran ? passed : exchange.indexOf(changes.get(changes.size() - 1)))
                .filter(isReply)
                .findFirst()
                .ifPresent(shown::add);
        Stream<HintLine> lines = after.stream().filter(shown::contains).map(KnownErrorFinder::line);
        HintLine heading = origin.role() == Role.USER ? new HintLine("user", "[reported this error]") : line(first);
        return ToolCallHint.of(origin, Stream.concat(Stream.of(heading), lines).toList());
    }

    private static boolean gotPast(MatchedPassage failed, MatchedPassage later, ErrorText error) {
        return later.note() == ToolCallLabel.RAN
                && failed.command().shareIn(later.command()) >= SAME_COMMAND
                && !error.isSameAs(ErrorText.of(later.turn()));
    }

    private static HintLine line(MatchedPassage mention) {
        Role role = mention.turn().role();
        return new HintLine(
                role.label(),
                Sentences.shorten(UserStatement.oneLine(mention.text()), role == Role.TOOL ? CALL_CHARS : REPLY_CHARS));
    }

    /** Returns the index of the first match at or after {@code from}, or the list's size if there is none. */
    private static int indexOf(List<MatchedPassage> turns, int from, Predicate<MatchedPassage> test) {
        return from + (int) turns.stream().skip(from).takeWhile(test.negate()).count();
    }
}
