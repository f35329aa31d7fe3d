package dev.cairn.domain.evolve;

import static dev.cairn.domain.evolve.ProposalCheckResult.Check.RETENTION;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.evolve.ProposalMemory.Part;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.search.rank.LegUse;
import dev.cairn.search.read.Searcher;
import dev.cairn.store.index.UsageRepository;
import dev.cairn.store.index.UsageRepository.ScopedQuery;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the same searches before and after a {@link Proposal} is applied, and vetoes the proposal if a top hit is lost.
 * The searches are recent real queries, and probes: searches for the text of the memories that it changes.
 */
@Singleton
class RecallCheck {
    /** This many hits of each search are compared, which is what a caller gets by default. */
    private static final int FOUND = 10;

    /**
     * A hit still counts as found this many places below the top {@link #FOUND}. Any write shifts the term statistics,
     * and can swap hits with nearly equal scores.
     */
    private static final int SLACK = 2;

    /**
     * At most this many recent queries are repeated for one proposal. Repeating all would lock the scope for seconds.
     */
    private static final int MAX_QUERIES = 8;

    /**
     * A recent query is repeated if the terms that it shares with the changed memories make up this fraction of its
     * terms or of theirs. If no query reaches that, the one with the highest fraction is repeated.
     */
    private static final double RELATED = 0.5;

    private static final int MAX_PROBES = 4;
    private static final int PROBE_CHARS = 300;

    /** A query and its results before the change. {@code real} is false for a probe made from a memory's text. */
    record Replay(SearchQuery query, boolean real, SearchResult before) {}

    private final Searcher searcher;
    private final UsageRepository records;

    RecallCheck(Searcher searcher, UsageRepository records) {
        this.searcher = searcher;
        this.records = records;
    }

    /**
     * Runs the searches before the change. Returns none if the proposal is a summary, or merges, archives or lowers no
     * memory.
     */
    List<Replay> before(Proposal proposal, Map<MemoryId, Memory> named) {
        List<Claim> altered = proposal.plan().subjects().stream()
                .filter(subject ->
                        subject.part().isAltered() && !proposal.kind().isSummary())
                .map(subject -> Objects.requireNonNull(named.get(subject.id())).claim())
                .toList();
        if (altered.isEmpty()) {
            return List.of();
        }
        Map<String, String> probes = new LinkedHashMap<>();
        altered.forEach(claim ->
                probes.putIfAbsent(CanonicalText.of(claim.content()), Sentences.head(claim.content(), PROBE_CHARS)));
        return Stream.concat(
                        realQueries(proposal, altered)
                                .map(asked -> query(asked.text(), asked.scope()))
                                .map(query -> new Replay(query, true, search(proposal, query))),
                        probes.values().stream().limit(MAX_PROBES).map(text -> probe(proposal, text, named)))
                .toList();
    }

    ProposalCheckResult after(Proposal proposal, List<Replay> replays) {
        for (Replay replay : replays) {
            if (cannotLose(proposal, replay)) {
                continue;
            }
            SearchResult after = search(proposal, replay.query());
            if (!after.channels().equals(replay.before().channels()) && isDegraded(after, replay.before())) {
                throw CairnException.unavailable("search_unsteady", "A part of search failed during a check.");
            }
            List<String> found =
                    after.hits().stream().map(hit -> hitKey(proposal, hit)).toList();
            Optional<String> lost = replay.before().hits().stream()
                    .limit(FOUND)
                    .filter(hit -> replay.real() || !isMeantToGo(proposal, hit))
                    .map(hit -> hitKey(proposal, hit))
                    .filter(place -> !found.contains(place))
                    .findFirst();
            if (lost.isPresent()) {
                return RETENTION.vetoes((replay.real() ? "A recent query" : "A probe made from its memories")
                        + " would no longer find " + lost.get() + ".");
            }
        }
        long real = replays.stream().filter(Replay::real).count();
        return RETENTION.passes(
                replays.isEmpty()
                        ? "There was no query that it could affect."
                        : "Nothing is lost. Recent queries replayed: " + real + ". Probes: " + (replays.size() - real)
                                + ".");
    }

    /**
     * Returns whether this search need not be repeated after the change. That is so if it found none of the proposal's
     * memories, and those memories are too few to push a hit down by more than {@link #SLACK} places.
     */
    private static boolean cannotLose(Proposal proposal, Replay replay) {
        return proposal.plan().ids().size() <= SLACK
                && replay.before().memories().stream()
                        .noneMatch(hit -> proposal.plan().ids().contains(hit.memoryId()));
    }

    /**
     * Searches for a memory's own text. To save time, it first ranks only the index entries that share the text's
     * rarest words. If that misses any of the proposal's memories, it searches the whole scope.
     */
    private Replay probe(Proposal proposal, String text, Map<MemoryId, Memory> named) {
        SearchQuery whole = query(text, proposal.scopeRef().scope());
        SearchResult nearby = search(proposal, whole.amongNearby());
        // A search returns only one of several memories with the same text, so texts are compared and not ids.
        Set<String> missing =
                named.values().stream().map(RecallCheck::wording).collect(Collectors.toCollection(HashSet::new));
        nearby.memories().stream()
                .flatMap(hit -> Stream.ofNullable(named.get(hit.memoryId())))
                .forEach(found -> missing.remove(wording(found)));
        return missing.isEmpty()
                ? new Replay(whole.amongNearby(), false, nearby)
                : new Replay(whole, false, search(proposal, whole));
    }

    private static String wording(Memory memory) {
        return CanonicalText.of(memory.content());
    }

    private Stream<ScopedQuery> realQueries(Proposal proposal, List<Claim> affected) {
        Set<String> terms = new HashSet<>();
        for (Claim claim : affected) {
            Stream.of(
                            List.of(claim.content(), Objects.requireNonNullElse(claim.detail(), "")),
                            claim.tags(),
                            claim.cues())
                    .flatMap(List::stream)
                    .forEach(text -> terms.addAll(TermCounts.of(text).counts().keySet()));
        }
        List<ScopedQuery> recent =
                records.recentQueries(Visibility.ofSpace(proposal.scopeRef().spaceId()), proposal.scopeRef());
        Map<ScopedQuery, Double> shares = new LinkedHashMap<>();
        recent.forEach(query -> shares.computeIfAbsent(query, asked -> share(asked.text(), terms)));
        long related =
                shares.values().stream().filter(share -> share >= RELATED).count();
        return shares.entrySet().stream()
                .filter(share -> share.getValue() > 0)
                .sorted(Map.Entry.<ScopedQuery, Double>comparingByValue().reversed())
                .limit(Math.min(MAX_QUERIES, Math.max(1, related)))
                .map(Map.Entry::getKey);
    }

    private static double share(String query, Set<String> terms) {
        Set<String> asked = TermCounts.of(query).counts().keySet();
        return asked.stream().filter(terms::contains).count()
                / (double) Math.max(1, Math.min(asked.size(), terms.size()));
    }

    private SearchResult search(Proposal proposal, SearchQuery query) {
        return searcher.replayMatches(Visibility.ofSpace(proposal.scopeRef().spaceId()), query);
    }

    private static SearchQuery query(String text, Scope scope) {
        return SearchQuery.of(
                text, scope, new ResultBudget(FOUND + SLACK, FOUND + SLACK, FOUND + SLACK, ResultBudget.MAX_CHARS, 1));
    }

    private static boolean isDegraded(SearchResult one, SearchResult other) {
        return Stream.of(one, other)
                .flatMap(result ->
                        Stream.of(result.channels().dense(), result.channels().reranker()))
                .anyMatch(channel -> channel == LegUse.FAILED);
    }

    /**
     * Returns whether the hit is a memory that the proposal archives as unused. A probe is expected to lose such a hit,
     * but a real query must not.
     */
    private static boolean isMeantToGo(Proposal proposal, Hit hit) {
        return proposal.kind() == ProposalKind.ARCHIVE
                && hit instanceof Hit.OfMemory memory
                && proposal.plan().ids().contains(memory.memoryId());
    }

    /** Returns a key by which hits are compared. All the memories of a merge get the key of the one that is kept. */
    private static String hitKey(Proposal proposal, Hit hit) {
        if (hit instanceof Hit.OfTurn turn) {
            return "line " + turn.line() + " of archive " + turn.archiveId();
        }
        MemoryId id = ((Hit.OfMemory) hit).memoryId();
        boolean merged =
                proposal.kind() == ProposalKind.MERGE && proposal.plan().ids().contains(id);
        return "memory " + (merged ? proposal.plan().ids(Part.KEPT).get(0) : id);
    }
}
