package dev.cairn.search.read;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.SearchResult.Channels;
import dev.cairn.search.SearchResult.UnknownScope;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.RecallBlock;
import dev.cairn.search.block.RecallBlock.WrittenHits;
import dev.cairn.search.rank.LaterEntryLinker;
import dev.cairn.search.rank.LegUse;
import dev.cairn.search.rank.MatchScores;
import dev.cairn.search.rank.QueryParser;
import dev.cairn.search.rank.QueryPlan;
import dev.cairn.search.rank.Ranker;
import dev.cairn.search.rank.Ranking;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.search.read.FollowUpInserter.ExtendedRanking;
import dev.cairn.search.read.HitSelector.SelectedHit;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexView.ScopeIndex;
import dev.cairn.store.index.IndexViewFactory;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a search from start to finish: it finds candidates, ranks them, and formats the hits that fit. It uses the
 * caller's transaction when there is one, and calls no LLM.
 */
@Singleton
public class Searcher {
    private record SearchOutcome(SearchResult result, FoundEntries found) {}

    private final IndexViewFactory views;
    private final CandidateFinder finder;
    private final Ranker ranker;
    private final LaterEntryLinker laterEntryLinker;
    private final FollowUpInserter followUps;
    private final TurnRepository archive;
    private final HitBuilder details;
    private final UsageRecorder log;
    private final SearchTimer timer;

    Searcher(
            IndexViewFactory views,
            CandidateFinder finder,
            Ranker ranker,
            LaterEntryLinker laterEntryLinker,
            FollowUpInserter followUps,
            TurnRepository archive,
            HitBuilder details,
            UsageRecorder log,
            SearchTimer timer) {
        this.timer = timer;
        this.views = views;
        this.finder = finder;
        this.ranker = ranker;
        this.laterEntryLinker = laterEntryLinker;
        this.followUps = followUps;
        this.archive = archive;
        this.details = details;
        this.log = log;
    }

    /**
     * Searches on a caller's behalf. Unless the query is a user's prompt from a hook, it also counts the returned
     * memories as used, and may store the query.
     */
    public SearchResult search(Visibility visibility, SearchQuery query) {
        return search(visibility, view(visibility, query.scope(), query.injected()), query, Set.of());
    }

    /** Searches without recording anything, for internal checks that must not count as use. */
    public SearchResult replay(Visibility visibility, SearchQuery query) {
        return replay(visibility, view(visibility, query.scope(), query.injected()), query);
    }

    SearchResult replay(Visibility visibility, IndexView view, SearchQuery query) {
        return run(visibility, view, query, Set.of(), true).result();
    }

    /**
     * Like {@link #replay}, but without the steps that promote newer entries on a top hit's subject. Use it to compare
     * results before and after a change. Those steps depend on the order of the top hits, so with them a small change
     * could reshuffle everything.
     */
    public SearchResult replayMatches(Visibility visibility, SearchQuery query) {
        return run(visibility, view(visibility, query.scope(), query.injected()), query, Set.of(), false)
                .result();
    }

    /** Searches within the given {@link IndexView}, leaving out the memories in {@code shown}, which the agent has. */
    SearchResult search(Visibility visibility, IndexView view, SearchQuery query, Set<MemoryId> shown) {
        SearchOutcome outcome = timer.of("whole", () -> run(visibility, view, query, shown, true));
        SearchResult result = outcome.result();
        if (query.prompt() != null) {
            return result;
        }
        log.used((query.injected() ? result.memoriesInBlock() : result.memories())
                .stream().map(Hit.OfMemory::memoryId).toList());
        for (ScopeIndex part : view.parts()) {
            // In a scope that has had an erasure, a query with a word that is not in the index is not stored. That word
            // may be an erased one, as when someone checks that the erasure worked.
            boolean mayQuoteErased = part.erasures() > 0 && !outcome.found().allTermsKnown();
            if (part.scopeRef().scope().equals(query.scope())
                    && !result.hits().isEmpty()
                    && !mayQuoteErased
                    && !part.inPublicSpace()
                    && keepsQueries(visibility, visibility.space(part.scopeRef().spaceId()))) {
                log.asked(part, query.text());
            }
        }
        return result;
    }

    IndexView view(Visibility visibility, @Nullable Scope scope, boolean injected) {
        if (scope != null && !visibility.covers(Scope.GLOBAL)) {
            visibility.spaces().forEach(space -> space.covering(scope));
        }
        IndexView view = scope == null
                ? views.ofEveryScope(visibility)
                : views.ofScopes(visibility, List.of(scope, Scope.GLOBAL));
        return injected ? view.withoutPublicSpace() : view;
    }

    @Nullable
    UnknownScope unknownScope(Visibility visibility, IndexView view, @Nullable Scope scope) {
        if (scope == null
                || scope.isGlobal()
                || !visibility.covers(scope)
                || view.parts().stream()
                        .anyMatch(part -> part.scopeRef().scope().equals(scope))) {
            return null;
        }
        // Scopes of the public space are not suggested. They are not the caller's own, and they remain after what was
        // published in them is withdrawn.
        Visibility own = new Visibility(visibility.spaces().stream()
                .filter(space -> space.id() != Space.PUBLIC.id())
                .toList());
        // Nothing is suggested for a user:<id> scope, since similar names would reveal other end users' ids.
        return ScopeSuggester.check(scope, scope.isEndUser() ? List.of() : views.knownScopes(own));
    }

    private SearchOutcome run(
            Visibility visibility, IndexView view, SearchQuery query, Set<MemoryId> shown, boolean withLater) {
        EntryFilter filter =
                new EntryFilter(view, query.asOf(), query.session(), query.kinds(), query.injected(), query.only());
        ZonedDateTime now =
                Objects.requireNonNullElseGet(query.asOf(), Instant::now).atZone(visibility.zone());
        Leg onlyLeg = query.onlyLeg();
        Set<String> speakers = speakers(view);
        // Embedding is the slowest step, so it starts before the rest of the query is parsed.
        var embedding = finder.startEmbedding(
                view, query, onlyLeg == null ? QueryParser.denseText(query.text(), speakers) : query.text());
        QueryPlan read =
                onlyLeg == null ? QueryParser.plan(query.text(), speakers, now) : QueryPlan.literal(query.text(), now);
        boolean forPrompt = query.prompt() != null;
        QueryPlan plan = forPrompt ? read.forPrompt() : read;
        FoundEntries matched = finder.run(filter, query, plan, embedding);

        LaterEntryLinker.Finder later = withLater ? laterEntryLinker.within(filter) : (earlier, others) -> List.of();
        HitSelector selection = new HitSelector(archive, visibility, matched, forPrompt);
        Ranking ranking = onlyLeg == null
                ? timer.of("ranking", () -> ranker.rank(matched.plan(), matched.candidates(), selection, later))
                : byOneLeg(matched, onlyLeg);
        ExtendedRanking extended = withLater && onlyLeg == null
                ? timer.of("follow-ups", () -> followUps.insert(query, matched, ranking.hits(), later))
                : new ExtendedRanking(matched, ranking.hits());
        FoundEntries found = extended.found();
        selection.extendTo(found);
        ExcerptSelector excerpts = new ExcerptSelector(query.text());
        List<Scored> showable = extended.hits().stream()
                .filter(hit -> !forPrompt
                        || PromptHitFilter.shows(hit, found.passages().get(hit.entryId())))
                .toList();
        List<SelectedHit> chosen = selection.choose(showable, query.budget(), excerpts, shown);
        List<Hit> hits = details.hits(visibility, found, selection, chosen, query);

        String tag = forPrompt
                ? RecallBlock.SURFACED
                : query.budget().memories() == 0 ? RecallBlock.RAW_HISTORY : RecallBlock.RECALL;
        WrittenHits block = new RecallBlock(
                        tag, excerpts, details.earlierValues(visibility, found, chosen), visibility.zone())
                .write(hits, query.budget().blockChars());
        Channels channels = new Channels(found.lexical(), found.dense(), ranking.reranker());
        return new SearchOutcome(
                new SearchResult(
                        block.text(), hits, block.hits(), channels, unknownScope(visibility, view, query.scope())),
                found);
    }

    /**
     * Whether the caller's queries may be stored in the space. The caller must be allowed to write there, and it must
     * be either their personal space or the only space searched.
     */
    private static boolean keepsQueries(Visibility visibility, Space space) {
        return space.role().includes(SpaceRole.WRITER)
                && (space.name().equals(Space.PERSONAL) || visibility.spaces().size() == 1);
    }

    private static Set<String> speakers(IndexView view) {
        return view.parts().stream().flatMap(part -> part.speakers().stream()).collect(Collectors.toSet());
    }

    private static Ranking byOneLeg(FoundEntries found, Leg leg) {
        List<Scored> hits = Stream.concat(found.passages().keySet().stream(), found.memories().keySet().stream())
                .map(entryId -> {
                    MatchScores match = found.match(entryId);
                    double score =
                            leg == Leg.LEXICAL ? match.bm25() : match.cosine().orElseThrow();
                    return new Scored(entryId, score, Map.of(leg.label(), score));
                })
                .sorted(Comparator.comparingDouble(Scored::score)
                        .thenComparingLong(Scored::entryId)
                        .reversed())
                .toList();
        return new Ranking(hits, LegUse.OFF);
    }
}
