package dev.cairn.search.rank;

import dev.cairn.models.embedding.Embedders;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.LaterEntries;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds what was said later on a statement's subject. It goes by meaning, since the later word often never names the
 * earlier choice, and it does not judge whether that choice still holds: the reader sees both, dated.
 */
@Singleton
public class LaterWords {
    /** In units of the model's floor: from here on two texts are related, and from here on about one subject. */
    private static final double RELATED = 0.5;

    private static final double SAME_SUBJECT = 1.65;

    /** An entry that was said after another, in another exchange. */
    public record Link(long earlier, long later, double cosine, boolean sameSubject) {}

    /** The links between some of a search's candidates, the nearest first. */
    public interface Finder {
        List<Link> between(Collection<Long> earlier, Collection<Long> later);
    }

    private final LaterEntries entries;
    private final Embedders embedders;

    LaterWords(LaterEntries entries, Embedders embedders) {
        this.entries = entries;
        this.embedders = embedders;
    }

    /** For each of these entries that has one, the entry in which a user came back to its subject. */
    public Map<Long, Long> after(EntryFilter filter, Collection<Long> statements) {
        Map<Long, Long> later = new HashMap<>();
        links(filter, statements, entries.usersLatest(filter), SAME_SUBJECT)
                .forEach(link -> later.putIfAbsent(link.earlier(), link.later()));
        return later;
    }

    public Finder within(EntryFilter filter) {
        return (earlier, later) -> links(filter, earlier, later, RELATED);
    }

    /** None under a model whose cosines have no known scale. */
    private List<Link> links(EntryFilter filter, Collection<Long> earlier, Collection<Long> later, double floors) {
        return filter.view()
                .model()
                .filter(model -> !earlier.isEmpty() && !later.isEmpty())
                .map(EmbeddingModel::name)
                .flatMap(embedders::floorOf)
                .map(floor -> entries.pairs(filter, earlier, later, floors * floor.cosine()).stream()
                        .map(pair -> new Link(
                                pair.earlier(),
                                pair.later(),
                                pair.cosine(),
                                pair.cosine() >= SAME_SUBJECT * floor.cosine()))
                        .toList())
                .orElse(List.of());
    }
}
