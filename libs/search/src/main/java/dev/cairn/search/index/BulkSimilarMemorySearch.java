package dev.cairn.search.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexViewFactory;
import dev.cairn.store.index.KeywordSearchRepository;
import dev.cairn.store.index.SimilarEntryRepository;
import dev.cairn.store.index.SimilarEntryRepository.Match;
import dev.cairn.store.index.SimilarEntryRepository.Probe;
import dev.cairn.store.memory.NotesFileRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds similar memories for many stored memories at once. Using {@link SimilarMemorySearch} for each would compare all
 * pairs of vectors. This class looks each memory up by its rarest terms, and compares vectors only with the results.
 */
@Singleton
public class BulkSimilarMemorySearch {
    /** This many of a memory's rarest terms are used for the lookup, so that a reworded text still has some of them. */
    private static final int RAREST_TERMS = 6;

    /** A combination of terms is looked up only if at most this many other entries should contain it by chance. */
    private static final double MAX_CHANCE_MATCHES = 3;

    /** The most terms of a memory that are compared, the rarest first. */
    private static final int MAX_TERMS = 64;

    /** A term is ignored as too common when it is in over half of the scope's entries, and in more than this many. */
    private static final int MIN_COMMON = 100;

    /**
     * A memory with fewer uncommon terms than this is compared by its common terms too. With so few terms, one changed
     * name would hide a match.
     */
    private static final int MIN_UNCOMMON = 4;

    private static final int NEIGHBOURS = 20;

    private final IndexViewFactory views;
    private final KeywordSearchRepository lexical;
    private final SimilarEntryRepository similar;
    private final NotesFileRepository notes;

    BulkSimilarMemorySearch(
            IndexViewFactory views,
            KeywordSearchRepository lexical,
            SimilarEntryRepository similar,
            NotesFileRepository notes) {
        this.notes = notes;
        this.views = views;
        this.lexical = lexical;
        this.similar = similar;
    }

    /**
     * Maps the id of each memory's current version to the similar memories. Two memories that were imported from the
     * same notes file are not matched, since the file's author kept them separate.
     */
    public Map<Long, List<Match>> of(ScopeRef scopeRef, Collection<Memory> memories) {
        IndexView view = views.ofScope(Visibility.ofSpace(scopeRef.spaceId()), scopeRef);
        if (view.parts().isEmpty()) {
            return Map.of();
        }
        Map<Long, Set<String>> terms = new HashMap<>();
        memories.forEach(memory -> terms.put(
                memory.current().id(), TermCounts.distinct(memory.claim().content())));
        Map<String, Long> frequencies = lexical.frequencies(
                view, terms.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
        List<Probe> probes = terms.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> probe(entry.getKey(), entry.getValue(), frequencies, view.entries()))
                .toList();
        List<Match> matches = similar.find(view, probes, NEIGHBOURS);
        Set<Match> siblings = notes.withinOneFile(matches);
        return matches.stream()
                .filter(match -> !siblings.contains(match))
                .collect(Collectors.groupingBy(Match::versionId));
    }

    private static Probe probe(long versionId, Set<String> terms, Map<String, Long> frequencies, long entries) {
        List<String> uncommon = terms.stream()
                .filter(term -> frequencies.getOrDefault(term, 0L) <= Math.max(MIN_COMMON, entries / 2))
                .toList();
        List<String> rarestFirst = (uncommon.size() < MIN_UNCOMMON ? terms : uncommon)
                .stream()
                        .sorted(Comparator.comparingLong((String term) -> frequencies.getOrDefault(term, 0L))
                                .thenComparing(Comparator.naturalOrder()))
                        .limit(MAX_TERMS)
                        .toList();
        List<String> shared = rarestFirst.stream()
                .filter(term -> frequencies.getOrDefault(term, 0L) > 1)
                .limit(RAREST_TERMS)
                .toList();
        // Tries every combination of these terms, as a bit mask. A combination is kept if it is rare enough and
        // contains no combination that was already kept.
        List<Integer> chosen = new ArrayList<>();
        List<List<String>> keys = new ArrayList<>();
        for (int next = 1; next < 1 << shared.size(); next++) {
            int mask = next;
            List<String> key = IntStream.range(0, shared.size())
                    .filter(place -> (mask >> place & 1) == 1)
                    .mapToObj(shared::get)
                    .toList();
            double expected = key.stream()
                    .mapToDouble(term -> (frequencies.getOrDefault(term, 1L) - 1) / (double) entries)
                    .reduce((double) entries, (product, share) -> product * share);
            if (expected <= MAX_CHANCE_MATCHES && chosen.stream().noneMatch(smaller -> (smaller & mask) == smaller)) {
                chosen.add(mask);
                keys.add(key);
            }
        }
        return new Probe(versionId, rarestFirst, keys);
    }
}
