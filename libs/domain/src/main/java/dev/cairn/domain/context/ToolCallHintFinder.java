package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.ToolCallSearch.MatchedPassage;
import dev.cairn.domain.context.ToolCallSearch.TermLookup;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds what an agent should know before it runs a command or edits a file. There are two sources: saved memories that
 * name the command or file, and sentences about it from the user's prompts in other sessions ({@link UserStatement}s), such
 * as "Never run make reset".
 */
@Singleton
class ToolCallHintFinder {
    /** Two commands count as the same when each contains at least this share of the other's words. */
    private static final double SAME_COMMAND = 0.75;

    /**
     * The lowest {@link UserStatement#score} at which a sentence is quoted. It is lower than at the start of a session,
     * because the sentence is already known to be about this tool call. It is still high enough to leave out ordinary
     * requests.
     */
    private static final double MIN_SCORE = -1.5;

    private final StatementFinder statements;

    ToolCallHintFinder(StatementFinder statements) {
        this.statements = statements;
    }

    /**
     * Returns the hints from memories, in the order of {@link TermLookup#memories}, followed by the hints from the
     * user's prompts, latest first.
     */
    List<ToolCallHint> find(Caller caller, Visibility visibility, TermLookup mentions, ToolCallTarget subject) {
        List<ToolCallHint> notes = new ArrayList<>(mentions.memories(
                claim -> subject.isNamedIn(claim.content(), claim.kind().isRule())));
        List<MatchedPassage> said = mentions.passages(Role.USER);
        List<Turn> runs = mentions.callsBefore(subject.commands().isEmpty() ? List.of() : said).stream()
                .filter(call ->
                        Math.min(subject.shareIn(call.command()), call.command().shareIn(subject)) >= SAME_COMMAND)
                .map(MatchedPassage::turn)
                .toList();
        Set<Turn> answers = said.stream()
                .filter(each ->
                        runs.stream().anyMatch(run -> follows(each.turn(), run)) && subject.isHintedAtIn(each.text()))
                .map(MatchedPassage::turn)
                .collect(Collectors.toSet());
        List<Turn> turns = said.stream()
                .filter(each -> answers.contains(each.turn()) || subject.isNamedIn(each.text(), false))
                .map(MatchedPassage::turn)
                .distinct()
                .sorted(Comparator.comparing(Turn::at).reversed())
                .toList();
        if (turns.isEmpty()) {
            return notes;
        }
        List<UserStatement> all =
                statements.in(visibility, turns.stream().map(Turn::sessionId).toList(), caller.userId(), false);
        for (Turn turn : turns) {
            // The next sentence is quoted too, because it often gives the reason.
            List<UserStatement> quoted = all.stream()
                    .filter(each -> each.turn().id() == turn.id())
                    .dropWhile(each -> !subject.isNamedIn(each.text(), false)
                            && !(answers.contains(turn) && subject.isHintedAtIn(each.text())))
                    .limit(2)
                    .toList();
            if (quoted.size() == 2 && isSelfContained(quoted.get(0)) && isOnAnotherSubject(quoted.get(1), subject)) {
                quoted = quoted.subList(0, 1);
            }
            if (quoted.stream().anyMatch(each -> each.score() >= MIN_SCORE)) {
                String text = quoted.stream().map(UserStatement::text).collect(Collectors.joining(" "));
                notes.add(ToolCallHint.of(quoted.get(0), text));
            }
        }
        return notes;
    }

    private static boolean isSelfContained(UserStatement rule) {
        return rule.score() >= MIN_SCORE && Sentences.width(rule.text()) >= StatementFinder.SELF_CONTAINED_CHARS;
    }

    /**
     * Whether the next sentence seems to matter by itself (it has a positive score) and shares no word with the tool
     * call. It is then probably a decision on another subject, which may have been reversed since.
     */
    private static boolean isOnAnotherSubject(UserStatement next, ToolCallTarget subject) {
        return next.score() > 0 && !subject.isHintedAtIn(next.text());
    }

    /** Whether the user spoke within two turns after the command, which allows for one reply by the assistant. */
    private static boolean follows(Turn said, Turn run) {
        return said.sessionId() == run.sessionId() && said.line() > run.line() && said.line() <= run.line() + 2;
    }
}
