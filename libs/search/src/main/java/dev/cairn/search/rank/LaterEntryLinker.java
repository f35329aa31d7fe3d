package dev.cairn.search.rank;

import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.FollowUpRepository;
import dev.cairn.store.index.FollowUpRepository.FollowUp;
import dev.cairn.store.index.LaterEntryRepository;
import dev.cairn.store.index.LaterEntryRepository.SimilarPair;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Links index entries to later ones on the same subject. It compares meaning as well as rare words, since a later
 * statement often does not name the choice that it changes. It does not judge which entry is still true. The reader
 * sees both, with their dates.
 */
@Singleton
public class LaterEntryLinker {
    /**
     * Two entries are linked only if their cosine reaches this multiple of the model's {@link RelevanceFloor}. A link
     * counts as being on the same subject if its similarity reaches {@link #SAME_SUBJECT}.
     */
    private static final double RELATED = 0.5;

    private static final double SAME_SUBJECT = 2.1;

    /**
     * The weight of shared rare words. A pair's score is {@code cosine + SHARED_TERMS * similarity}, where the {@link
     * TermSimilarity} is from 0 to 1.
     */
    private static final double SHARED_TERMS = 2;

    /**
     * At most this many follow-ups (see {@link #followUps}) are returned for a passage. Each needs a score for shared
     * rare words of at least {@link #SAME_WORK}.
     */
    private static final int FOLLOW_UPS = 2;

    private static final double SAME_WORK = 0.52;

    /**
     * A link from an entry to a similar entry that was said later, in reply to another prompt.
     *
     * @param similarity the cosine plus a bonus for shared rare words, as a multiple of the model's relevance floor
     */
    public record EntryLink(long earlier, long later, double cosine, double similarity) {
        public boolean sameSubject() {
            return similarity >= SAME_SUBJECT;
        }
    }

    /** Finds the links from some of a search's candidates to later ones, the most similar first. */
    public interface Finder {
        List<EntryLink> between(Collection<Long> earlier, Collection<Long> later);
    }

    private final LaterEntryRepository entries;
    private final FollowUpRepository followUps;
    private final EmbedderRegistry embedders;

    LaterEntryLinker(LaterEntryRepository entries, FollowUpRepository followUps, EmbedderRegistry embedders) {
        this.followUps = followUps;
        this.entries = entries;
        this.embedders = embedders;
    }

    /** Returns a finder for one search. It reads each entry's terms only once, however often it is called. */
    public Finder within(EntryFilter filter) {
        Optional<RelevanceFloor> floor =
                filter.view().model().map(EmbeddingModel::name).flatMap(embedders::floorOf);
        Map<Long, List<String>> loadedTerms = new HashMap<>();
        // Without the model's relevance floor there is no scale on which to judge a similarity.
        return (earlier, later) -> floor.isEmpty() || earlier.isEmpty() || later.isEmpty()
                ? List.of()
                : links(filter, earlier, later, floor.get().cosine(), loadedTerms);
    }

    /**
     * Finds each passage's follow-ups: user prompts in later sessions of the same scope that return to the same work.
     */
    public List<FollowUp> followUps(EntryFilter filter, Collection<Long> passages) {
        return followUps.of(filter, passages, PassageTrait.followUpBits(), FOLLOW_UPS, SAME_WORK);
    }

    private List<EntryLink> links(
            EntryFilter filter,
            Collection<Long> earlier,
            Collection<Long> later,
            double floor,
            Map<Long, List<String>> loadedTerms) {
        List<SimilarPair> pairs = entries.pairs(filter, earlier, later, RELATED * floor);
        if (pairs.isEmpty()) {
            return List.of();
        }
        Set<Long> compared = new HashSet<>(later);
        pairs.forEach(pair -> compared.add(pair.earlier()));
        if (!loadedTerms.keySet().containsAll(compared)) {
            loadedTerms.putAll(entries.terms(filter, compared));
        }
        Map<Long, List<String>> terms = new HashMap<>(loadedTerms);
        terms.keySet().retainAll(compared);
        TermSimilarity shared = new TermSimilarity(terms);

        return pairs.stream()
                .map(pair ->
                        Map.entry(pair, pair.cosine() + SHARED_TERMS * shared.between(pair.earlier(), pair.later())))
                .sorted(Map.Entry.<SimilarPair, Double>comparingByValue().reversed())
                .map(near -> new EntryLink(
                        near.getKey().earlier(),
                        near.getKey().later(),
                        near.getKey().cosine(),
                        near.getValue() / floor))
                .toList();
    }
}
