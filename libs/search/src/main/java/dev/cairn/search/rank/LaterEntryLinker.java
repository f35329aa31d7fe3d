package dev.cairn.search.rank;

import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.FollowUpRepository;
import dev.cairn.store.index.FollowUpRepository.FollowUp;
import dev.cairn.store.index.LaterEntryRepository;
import dev.cairn.store.index.LaterEntryRepository.Pair;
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
 * statement often does not name the choice that it changes. It does not judge which one is still true: the reader sees
 * both, with their dates.
 */
@Singleton
public class LaterEntryLinker {
    /**
     * The similarities at which two texts are related, and on the same subject, as multiples of the model's relevance
     * floor.
     */
    private static final double RELATED = 0.5;

    private static final double SAME_SUBJECT = 2.1;

    /** The bonus that is added to the cosine of two entries that share all their words. */
    private static final double SHARED_TERMS = 2;

    /** An exchange has at most this many follow-ups, each with at least this overlap. */
    private static final int FOLLOW_UPS = 2;

    private static final double SAME_WORK = 0.52;

    /**
     * An entry that was said after another, in another exchange.
     *
     * @param nearness by meaning and words together, in units of the model's floor
     */
    public record Link(long earlier, long later, double cosine, double nearness) {
        public boolean sameSubject() {
            return nearness >= SAME_SUBJECT;
        }
    }

    /** The links between some of a search's candidates, the nearest first. */
    public interface Finder {
        List<Link> between(Collection<Long> earlier, Collection<Long> later);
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

    /** Finds where later sessions returned to the work of these passages' exchanges, anywhere in their scopes. */
    public List<FollowUp> followUps(EntryFilter filter, Collection<Long> passages) {
        return followUps.of(filter, passages, PassageTrait.followUpBits(), FOLLOW_UPS, SAME_WORK);
    }

    private List<Link> links(
            EntryFilter filter,
            Collection<Long> earlier,
            Collection<Long> later,
            double floor,
            Map<Long, List<String>> loadedTerms) {
        List<Pair> pairs = entries.pairs(filter, earlier, later, RELATED * floor);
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
                .sorted(Map.Entry.<Pair, Double>comparingByValue().reversed())
                .map(near -> new Link(
                        near.getKey().earlier(),
                        near.getKey().later(),
                        near.getKey().cosine(),
                        near.getValue() / floor))
                .toList();
    }
}
