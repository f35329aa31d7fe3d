package dev.cairn.search.item;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.search.index.ActiveEmbedder;
import dev.cairn.search.index.VectorBackfill;
import dev.cairn.store.index.EmbeddingModelRepository;
import dev.cairn.store.item.ItemIndex;
import dev.cairn.store.item.ItemIndex.ItemTexts;
import dev.cairn.store.item.ItemIndex.ScoredItem;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Orders the JSON items that programs have stored by their similarity to a query. Unlike for memories there is no
 * threshold, so poor matches are kept.
 */
@Singleton
public class ItemRanker {
    private static final Logger LOG = Logger.getLogger(ItemRanker.class);
    private static final int BATCH = 16;

    /** How long a search may spend embedding new items. This is half of the gateway's timeout for retrieval. */
    private static final Duration CATCH_UP = Duration.ofSeconds(4);

    private final ItemIndex index;
    private final ActiveEmbedder embedder;
    private final EmbeddingModelRepository models;

    public record Query(List<String> prefix, String text) {}

    /** All items under the query's prefix, the most similar first. */
    public record Ranking(List<ScoredItem> items) {}

    ItemRanker(ItemIndex index, ActiveEmbedder embedder, EmbeddingModelRepository models) {
        this.index = index;
        this.embedder = embedder;
        this.models = models;
    }

    public Ranking rank(Visibility visibility, Query query) {
        Optional<Embedder> model = embedder.of(models.active());
        try {
            if (model.isPresent()) {
                return byMeaning(visibility, query, model.get());
            }
        } catch (CairnException e) {
            LOG.warnf("Ranking items by keyword. %s", ExceptionLogFormatter.trace(e));
        }
        return byKeyword(visibility, query);
    }

    /** Embeds a few items of any space that lack the active model's vectors; returns whether there were any. */
    public boolean embedSome() {
        return embedder.of(models.active())
                .map(model -> embed(model, index.unembedded(label(model), BATCH)))
                .orElse(false);
    }

    /**
     * Ranks by vector similarity. It first spends up to {@link #CATCH_UP} embedding items that have no vector yet, so
     * that new items are found.
     */
    private Ranking byMeaning(Visibility visibility, Query query, Embedder model) {
        float[] vector =
                model.embedQuery(new Redactor(false).redact(query.text()).text());
        Instant deadline = Instant.now().plus(CATCH_UP);
        boolean more = true;
        while (more && Instant.now().isBefore(deadline)) {
            more = embed(model, index.unembedded(visibility, query.prefix(), label(model), BATCH));
        }
        return new Ranking(index.nearest(visibility, query.prefix(), label(model), vector));
    }

    /** Ranks by keywords. An item's score is the share of the query's terms that it contains. */
    private Ranking byKeyword(Visibility visibility, Query query) {
        Set<String> wanted = TermCounts.distinct(query.text());
        return new Ranking(Stream.iterate(
                        index.texts(visibility, query.prefix(), 0, BATCH),
                        page -> !page.isEmpty(),
                        page -> index.texts(
                                visibility,
                                query.prefix(),
                                page.get(page.size() - 1).id(),
                                BATCH))
                .flatMap(List::stream)
                .map(item -> new ScoredItem(item.id(), item.texts().isEmpty() ? null : share(wanted, item)))
                .sorted(Comparator.comparing(
                        ScoredItem::score, Comparator.nullsLast(Comparator.<Double>reverseOrder())))
                .toList());
    }

    private boolean embed(Embedder model, List<ItemTexts> items) {
        List<String> texts =
                items.stream().flatMap(item -> item.texts().stream()).toList();
        List<float[]> vectors = texts.isEmpty() ? List.of() : VectorBackfill.embed(model, texts);
        int next = 0;
        for (ItemTexts item : items) {
            index.store(
                    item,
                    label(model),
                    vectors.subList(next, next + item.texts().size()));
            next += item.texts().size();
        }
        return !items.isEmpty();
    }

    /** Identifies a model by name and dimension, since an endpoint may serve another model under the same name. */
    private static String label(Embedder model) {
        return model.name() + "/" + model.dimension();
    }

    private static double share(Set<String> wanted, ItemTexts item) {
        return TermCounts.distinct(String.join("\n", item.texts())).stream()
                        .filter(wanted::contains)
                        .count()
                / Math.max(1.0, wanted.size());
    }
}
