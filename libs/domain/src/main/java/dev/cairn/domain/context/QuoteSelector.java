package dev.cairn.domain.context;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.SessionExcerptReader.Excerpt;
import dev.cairn.search.rank.LaterEntryLinker;
import dev.cairn.search.rank.LaterEntryLinker.EntryLink;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.FollowUpRepository.FollowUp;
import dev.cairn.store.index.IndexViewFactory;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Selects what the session-start context may quote from the caller's earlier sessions: {@link UserStatement}s (sentences
 * from prompts, each with a score for how much it matters) and excerpts of the last session.
 */
@Singleton
class QuoteSelector {
    private static final int SESSIONS = 2_000;

    /** This many recent sessions are searched for one that has an excerpt to quote. */
    private static final int LAST_SESSIONS = 4;

    /** The most statements that are considered. This is more than can be shown. */
    private static final int STATEMENTS = 90;

    /**
     * The bonus that is added to the newest statement's score. Older statements get less. The bonus is doubled for open
     * items (things still to do), since an old open item is probably done.
     */
    private static final double RECENCY_BONUS = 1.5;

    private static final double HALF_LIFE_DAYS = 21;

    /**
     * A statement that scores below this is often unimportant, so at most {@link #UNSURE_STATEMENTS} of those are
     * taken.
     */
    private static final double RELIABLE_SCORE = 1.5;

    private static final int UNSURE_STATEMENTS = 10;

    /**
     * A sentence needs this score to be considered as a possible change to an earlier statement. The bar is low because
     * a change is often said in a few plain words.
     */
    private static final double MIN_CHANGE_SCORE = -2.5;

    private static final int CHANGES_SEARCHED = 1_000;

    /**
     * A follow-up is a prompt in a later session that returns to the work that a statement was about. Up to this many
     * of its sentences are quoted with the statement, if they score at least {@link #MIN_FOLLOW_UP_SCORE}. The earlier
     * and later work must share {@link #FOLLOW_UP_OVERLAP} of their rare words. That is stricter than in a search,
     * because room is scarce here.
     */
    private static final int FOLLOW_UP_SENTENCES = 2;

    private static final double MIN_FOLLOW_UP_SCORE = -2;
    private static final double FOLLOW_UP_OVERLAP = 0.62;

    /** The most memories that are checked for later changes. This is more than can be shown. */
    private static final int MEMORIES_FOLLOWED = 40;

    private record EntryPair(
            @Nullable Long earlier, @Nullable Long later) {}

    private final StartContextRepository repository;
    private final StatementFinder finder;
    private final SessionExcerptReader excerptReader;
    private final SessionRepository sessions;
    private final IndexViewFactory views;
    private final LaterEntryLinker laterEntryLinker;

    QuoteSelector(
            StartContextRepository repository,
            StatementFinder finder,
            SessionExcerptReader excerptReader,
            SessionRepository sessions,
            IndexViewFactory views,
            LaterEntryLinker laterEntryLinker) {
        this.repository = repository;
        this.finder = finder;
        this.excerptReader = excerptReader;
        this.sessions = sessions;
        this.views = views;
        this.laterEntryLinker = laterEntryLinker;
    }

    /** Selects the quotes, leaving out any that one of the given memories already contains. */
    QuoteBlock read(HookContext hook, List<Memory> memories) {
        Visibility visibility = hook.visibility();
        long user = hook.caller().userId();
        List<Long> here = repository.sessions(visibility, hook.scope(), user, null, null, SESSIONS);
        Set<Long> all = new LinkedHashSet<>(here);
        all.addAll(repository.sessions(visibility, Scope.GLOBAL, user, null, null, SESSIONS));
        List<UserStatement> sentences = finder.in(visibility, all, user, false);
        List<UserStatement> said = sentences.stream()
                .filter(statement -> statement.score() >= MIN_CHANGE_SCORE)
                .toList();
        List<UserStatement> highestScoring = ranked(said, memories);
        List<UserStatement> saved = memories.stream()
                .limit(MEMORIES_FOLLOWED)
                .map(UserStatement::ofMemory)
                .toList();
        EntryFilter filter = EntryFilter.current(views.ofScopes(visibility, List.of(hook.scope(), Scope.GLOBAL)));
        List<UserStatement> compared = Stream.of(
                        saved, highestScoring, said.subList(Math.max(0, said.size() - CHANGES_SEARCHED), said.size()))
                .flatMap(List::stream)
                .distinct()
                .sorted(UserStatement.CHRONOLOGICAL)
                .toList();
        Map<Span, Long> entries = entries(compared, saved);
        LaterStatementFinder later = later(filter, compared, entries, highestScoring, saved);
        Map<UserStatement, List<UserStatement>> followUps = followUps(filter, entries, highestScoring, sentences);
        // Statements that may have changed a saved memory come first, because the memory is shown in any case.
        List<UserStatement> ranked = Stream.concat(
                        saved.stream().flatMap(memory -> later.after(memory).stream()), highestScoring.stream())
                .distinct()
                .toList();
        return new QuoteBlock(
                lastSession(hook, here).stream()
                        .filter(excerpt -> !isSaved(excerpt.text(), memories))
                        .toList(),
                ranked,
                ranked.stream()
                        .collect(Collectors.toMap(
                                statement -> statement,
                                statement -> Stream.concat(
                                                later.after(statement).stream(),
                                                followUps.getOrDefault(statement, List.of()).stream())
                                        .toList())),
                visibility.zone());
    }

    private static List<UserStatement> ranked(List<UserStatement> said, List<Memory> memories) {
        Instant newest = said.isEmpty()
                ? Instant.EPOCH
                : said.get(said.size() - 1).turn().at();
        Comparator<UserStatement> highestScoring = Comparator.comparingDouble(statement -> -rank(statement, newest));
        Stream<UserStatement> unsure = said.stream()
                .filter(statement ->
                        statement.score() >= StatementFinder.MIN_SHOWN_SCORE && statement.score() < RELIABLE_SCORE)
                .sorted(highestScoring)
                .limit(UNSURE_STATEMENTS);
        return Stream.concat(said.stream().filter(statement -> statement.score() >= RELIABLE_SCORE), unsure)
                .sorted(highestScoring)
                .filter(statement -> !isSaved(statement.text(), memories))
                .limit(STATEMENTS)
                .toList();
    }

    private static boolean isSaved(String text, List<Memory> memories) {
        return memories.stream().anyMatch(memory -> memory.claim().content().contains(text));
    }

    /**
     * Maps each statement to the highest-scoring sentences of its follow-ups (see {@link #FOLLOW_UP_SENTENCES}). Open
     * items are left out.
     */
    private Map<UserStatement, List<UserStatement>> followUps(
            EntryFilter filter, Map<Span, Long> entries, List<UserStatement> earlier, List<UserStatement> sentences) {
        List<UserStatement> followed =
                earlier.stream().filter(said -> !said.open()).toList();
        Map<Long, List<UserStatement>> byTurn = sentences.stream()
                .collect(Collectors.groupingBy(said -> said.turn().id()));
        Map<Long, List<UserStatement>> byEntry = new HashMap<>();
        List<FollowUp> close = laterEntryLinker.followUps(filter, entryIds(followed.stream(), entries)).stream()
                .filter(followUp -> followUp.overlap() >= FOLLOW_UP_OVERLAP)
                .toList();
        for (FollowUp followUp : close) {
            byTurn.getOrDefault(followUp.turnId(), List.of()).stream()
                    .filter(said -> said.score() >= MIN_FOLLOW_UP_SCORE)
                    .sorted(Comparator.comparingDouble(said -> -said.score()))
                    .limit(FOLLOW_UP_SENTENCES)
                    .forEach(byEntry.computeIfAbsent(followUp.earlier(), entry -> new ArrayList<>())::add);
        }
        return followed.stream()
                .collect(Collectors.toMap(
                        said -> said, said -> byEntry.getOrDefault(entries.get(said.span()), List.of())));
    }

    /** Maps each statement's span to the id of its entry in the search index. Statements with no entry are left out. */
    private Map<Span, Long> entries(List<UserStatement> compared, List<UserStatement> saved) {
        Map<Span, Long> entries = new HashMap<>(
                repository.entries(compared.stream().map(UserStatement::span).toList()));
        repository
                .versionEntries(
                        saved.stream().map(memory -> -memory.span().turnId()).toList())
                .forEach((version, entry) -> entries.put(new Span(-version, 0, 0), entry));
        return entries;
    }

    private static Set<Long> entryIds(Stream<UserStatement> statements, Map<Span, Long> entries) {
        return statements
                .flatMap(statement -> Stream.ofNullable(entries.get(statement.span())))
                .collect(Collectors.toSet());
    }

    private LaterStatementFinder later(
            EntryFilter filter,
            List<UserStatement> compared,
            Map<Span, Long> entries,
            List<UserStatement> ranked,
            List<UserStatement> saved) {
        Set<Long> earlier = entryIds(Stream.concat(saved.stream(), ranked.stream()), entries);
        Map<EntryPair, Double> cosines =
                laterEntryLinker.within(filter).between(earlier, Set.copyOf(entries.values())).stream()
                        .collect(Collectors.toMap(
                                link -> new EntryPair(link.earlier(), link.later()), EntryLink::cosine));
        return new LaterStatementFinder(
                compared,
                (first, second) -> cosines.getOrDefault(
                        new EntryPair(entries.get(first.span()), entries.get(second.span())), 0.0));
    }

    private static double rank(UserStatement statement, Instant newest) {
        double recency =
                Math.pow(0.5, Duration.between(statement.turn().at(), newest).toDays() / HALF_LIFE_DAYS);
        return statement.score() + RECENCY_BONUS * recency * (statement.open() ? 2 : 1);
    }

    private List<Excerpt> lastSession(HookContext hook, List<Long> latestFirst) {
        for (long id : latestFirst.stream().limit(LAST_SESSIONS).toList()) {
            boolean current = sessions.find(hook.visibility(), id)
                    .filter(session -> session.externalId().equals(hook.sessionId()))
                    .isPresent();
            List<Excerpt> lines = current ? List.of() : excerptReader.lines(hook.visibility(), id);
            if (!lines.isEmpty()) {
                List<Long> dismissed = repository.dismissedExcerpts(id);
                return lines.stream()
                        .filter(line -> !dismissed.contains(line.turn().id()))
                        .toList();
            }
        }
        return List.of();
    }
}
