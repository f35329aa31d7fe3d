package dev.cairn.domain.context;

import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import dev.cairn.domain.context.StartContextRepository.QuotableTurn;
import dev.cairn.models.statements.SentenceClassifier;
import dev.cairn.search.analysis.PastedTextFilter;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits users' prompts into {@link UserStatement}s: sentences, each with a score for how much it matters to later
 * sessions. Nothing is stored, so there is no copy to erase or encrypt.
 */
@Singleton
class StatementFinder {
    /** A statement needs this score to be shown on its own. */
    static final double MIN_SHOWN_SCORE = 0.3;

    /**
     * A reply that picks one of the options that the assistant offered gets at least this score, since it is a decision
     * whatever its wording.
     */
    private static final double CHOICE_SCORE = 4;

    /**
     * A session's first prompt usually just sets the task, so its sentences lose this much of their score, but at most
     * two thirds of it.
     */
    private static final double FIRST_PROMPT_COST = 2.5;

    /**
     * A sentence of a first prompt that scores this much, and is not an open item (something left to do later), never
     * drops below {@link #MIN_SHOWN_SCORE}. So it can still be shown if there is room.
     */
    private static final double FIRST_PROMPT_RULE_SCORE = 0.5;

    /** A sentence that is shorter than this is skipped, because it means nothing alone. */
    private static final int MIN_WIDTH = 14;

    /** A statement shorter than this, such as "Remind me later", may be joined to the sentence before it. */
    static final int SELF_CONTAINED_CHARS = 50;

    /** A sentence that scores this much is not joined to the sentence before it, unless it is an open item. */
    private static final double SELF_CONTAINED_SCORE = 3;

    private static final int OPTION_CHARS = 150;

    /**
     * Todo lists are read from only this many of the latest sessions, since an older list has probably been dealt with.
     */
    private static final int TODO_SESSIONS = 4;

    private final StartContextRepository repository;
    private final TurnRepository archive;

    StatementFinder(StartContextRepository repository, TurnRepository archive) {
        this.repository = repository;
        this.archive = archive;
    }

    /**
     * Returns every sentence that makes sense by itself, whatever its score, and the agent's last todo list, oldest
     * first. If the same wording occurs several times, only the latest is returned. If a person dismissed any
     * occurrence, none is returned.
     *
     * @param sessionIds the sessions to read, the latest first
     * @param withRemembered whether to include sentences that a memory was made from
     */
    List<UserStatement> in(
            Visibility visibility, Collection<Long> sessionIds, @Nullable Long authorId, boolean withRemembered) {
        List<QuotableTurn> prompts = repository.prompts(sessionIds, authorId);
        Map<Long, Turn> turns = read(visibility, prompts);
        Map<Long, QuotableTurn> answered = repository.answered(turns.values().stream()
                .filter(turn -> ChosenOptionFinder.mayChoose(turn.text()))
                .map(Turn::id)
                .toList());
        Map<Long, Turn> offers = read(visibility, answered.values());
        Set<Long> groups = authorId == null ? Set.of() : groupChats(turns.values());
        List<UserStatement> found = new ArrayList<>();
        for (QuotableTurn prompt : prompts) {
            Turn turn = turns.get(prompt.turnId());
            if (turn != null && !groups.contains(turn.sessionId())) {
                Optional<String> choice = Optional.ofNullable(answered.get(turn.id()))
                        .map(offer -> offers.get(offer.turnId()))
                        .flatMap(offer -> ChosenOptionFinder.chosen(offer.text(), turn.text()));
                found.addAll(statements(turn, choice, prompt.first()));
            }
        }
        List<QuotableTurn> todoLists =
                repository.todoLists(sessionIds.stream().limit(TODO_SESSIONS).toList(), authorId);
        TodoListParser.unfinished(read(visibility, todoLists).values()).ifPresent(found::add);
        Set<Long> quoted = found.stream().map(said -> said.turn().id()).collect(Collectors.toSet());
        Map<Long, List<Span>> cited = repository.cited(quoted, !withRemembered);
        Map<Long, List<Span>> dismissed = repository.dismissed(quoted);
        Set<String> seen = found.stream()
                .filter(said -> overlapsAny(dismissed, said.span()) || overlapsAny(cited, said.span()))
                .map(StatementFinder::wording)
                .collect(Collectors.toCollection(HashSet::new));
        return found.stream()
                .filter(said -> seen.add(wording(said)))
                .sorted(UserStatement.CHRONOLOGICAL)
                .toList();
    }

    /**
     * Reads the turns by id. Indexing normally checks for planted instructions, so a turn that is not indexed yet is
     * checked here.
     */
    Map<Long, Turn> read(Visibility visibility, Collection<QuotableTurn> quotable) {
        Set<Long> unscreened = quotable.stream()
                .filter(turn -> !turn.screened())
                .map(QuotableTurn::turnId)
                .collect(Collectors.toSet());
        return archive
                .turns(visibility, quotable.stream().map(QuotableTurn::turnId).toList())
                .values()
                .stream()
                .map(turn -> turn.withText(Sentences.head(turn.text(), PastedTextFilter.TYPED_CHARS), turn.speaker()))
                .filter(turn -> !unscreened.contains(turn.id())
                        || TurnIndexer.plantedPassages(turn.text()).isEmpty())
                .collect(Collectors.toMap(Turn::id, turn -> turn));
    }

    /**
     * Finds the dismissed statements in these turns, by turn id. Only their starts are stored, so each turn is split
     * into statements again to find their ends.
     */
    Map<Long, List<Span>> dismissedIn(Map<Long, Turn> turns) {
        Map<Long, List<Span>> dismissed = repository.dismissed(turns.keySet());
        Stream<Span> whole = turns.values().stream()
                .filter(turn -> dismissed.containsKey(turn.id()))
                .flatMap(turn -> statements(turn, Optional.empty(), false).stream())
                .map(UserStatement::span)
                .filter(span -> overlapsAny(dismissed, span));
        return Stream.concat(dismissed.values().stream().flatMap(List::stream), whole)
                .collect(Collectors.groupingBy(Span::turnId));
    }

    private static List<UserStatement> statements(Turn turn, Optional<String> choice, boolean first) {
        List<UserStatement> found = new ArrayList<>();
        TextRange previous = null;
        for (TextRange range : PastedTextFilter.sentences(turn.role(), turn.text())) {
            String text = UserStatement.oneLine(range.of(turn.text()));
            SentenceClassifier.Chances chances = SentenceClassifier.score(text);
            Span span = new Span(turn.id(), range.start(), range.end());
            boolean open = chances.open() > chances.lasting();
            if (range.start() == 0 && choice.isPresent()) {
                String chose = text + " [chose: " + Sentences.shorten(choice.get(), OPTION_CHARS) + "]";
                found.add(new UserStatement(turn, span, chose, false, Math.max(CHOICE_SCORE, chances.worth())));
            } else if (Sentences.width(text) >= MIN_WIDTH && !text.endsWith("?") && !text.endsWith("？")) {
                double score = chances.worth();
                if (first && score > 0) {
                    boolean clearRule = !open && score >= FIRST_PROMPT_RULE_SCORE;
                    score = Math.max(Math.max(score - FIRST_PROMPT_COST, score / 3), clearRule ? MIN_SHOWN_SCORE : 0);
                }
                if ((open || (score < SELF_CONTAINED_SCORE && isLeadIn(previous, found)))
                        && score >= MIN_SHOWN_SCORE
                        && previous != null
                        && Sentences.width(text) < SELF_CONTAINED_CHARS
                        && range.start() - previous.end() < 2) {
                    span = new Span(turn.id(), previous.start(), range.end());
                    text = UserStatement.oneLine(span.of(turn.text()));
                    if (!found.isEmpty() && found.get(found.size() - 1).span().end() == previous.end()) {
                        score = Math.max(score, found.remove(found.size() - 1).score());
                    }
                }
                found.add(new UserStatement(turn, span, text, open, score));
            } else if (givesValue(text) && !found.isEmpty() && previous != null) {
                UserStatement before = found.get(found.size() - 1);
                if (before.span().end() == previous.end() && range.start() - previous.end() < 2) {
                    Span both = new Span(turn.id(), before.span().start(), range.end());
                    double score = first ? before.score() : Math.max(before.score(), chances.worth());
                    found.set(
                            found.size() - 1,
                            new UserStatement(turn, both, before.text() + " " + text, before.open(), score));
                }
            }
            previous = range;
        }
        found.removeIf(said -> said.text().contains(RemovedRanges.PLACEHOLDER));
        return found;
    }

    /** Whether the previous sentence is short and would not be shown by itself, as in "We bought X. Use that now." */
    private static boolean isLeadIn(@Nullable TextRange previous, List<UserStatement> found) {
        return previous != null
                && previous.end() - previous.start() < SELF_CONTAINED_CHARS
                && (found.isEmpty() || found.get(found.size() - 1).score() < MIN_SHOWN_SCORE);
    }

    /**
     * Whether the sentence contains a digit and is not a question. A very short sentence of that kind, such as "Make it
     * 12", is taken to complete the sentence before it.
     */
    private static boolean givesValue(String sentence) {
        return sentence.chars().anyMatch(Character::isDigit) && !sentence.endsWith("?") && !sentence.endsWith("？");
    }

    /** Finds the sessions with several named speakers, in which the user's own words cannot be identified. */
    private static Set<Long> groupChats(Collection<Turn> turns) {
        return turns.stream()
                .collect(Collectors.groupingBy(
                        Turn::sessionId,
                        Collectors.flatMapping(turn -> Stream.ofNullable(turn.speaker()), Collectors.toSet())))
                .entrySet()
                .stream()
                .filter(session -> session.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    static boolean overlapsAny(Map<Long, List<Span>> spans, Span span) {
        return spans.getOrDefault(span.turnId(), List.of()).stream()
                .anyMatch(other -> other.start() < span.end() && span.start() < other.end());
    }

    private static String wording(UserStatement said) {
        return said.text().toLowerCase(Locale.ROOT);
    }
}
