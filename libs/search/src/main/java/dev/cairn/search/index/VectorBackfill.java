package dev.cairn.search.index;

import dev.cairn.core.archive.Span;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.loading.ModelState;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EmbeddingModelRepository;
import dev.cairn.store.index.VectorRepository;
import dev.cairn.store.index.VectorRepository.MissingVector;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/**
 * Computes missing vectors: for imported history, for edits, for text written while the model was unavailable, and for
 * everything when the configured model changes. It keeps no state, so any replica can continue after a crash.
 */
@Singleton
public class VectorBackfill {
    private static final Logger LOG = Logger.getLogger(VectorBackfill.class);

    /**
     * The number of texts embedded in one step. A local model needs a few seconds for them, so a newly edited text
     * never waits long for its vector.
     */
    private static final int BATCH = 256;

    /** Old vectors are deleted in batches of this size, so that a scope's statistics are locked only briefly. */
    private static final int RETIRE_BATCH = 5000;

    /**
     * A trivial text that is embedded after the model's endpoint refuses some texts. If this fails too, the endpoint is
     * at fault and not the texts, so they are left for later.
     */
    private static final String PROBE = "ready";

    private final EmbedderRegistry embedders;
    private final ActiveEmbedder activeEmbedder;
    private final EmbeddingModelRepository models;
    private final VectorRepository vectors;
    private final TurnRepository archive;

    VectorBackfill(
            EmbedderRegistry embedders,
            ActiveEmbedder activeEmbedder,
            EmbeddingModelRepository models,
            VectorRepository vectors,
            TurnRepository archive) {
        this.embedders = embedders;
        this.activeEmbedder = activeEmbedder;
        this.models = models;
        this.vectors = vectors;
        this.archive = archive;
    }

    /**
     * Embeds up to {@link #BATCH} texts, and returns whether more work may remain. After a change of model it also
     * activates the new model and deletes the old vectors. Call it outside a transaction.
     */
    public boolean step() {
        Optional<Embedder> wantedEmbedder =
                embedders.request(embedders.wanted()).model();
        Optional<EmbeddingModel> wanted =
                wantedEmbedder.map(loaded -> models.register(loaded.name(), loaded.dimension()));
        Optional<EmbeddingModel> active = models.active();
        Optional<Embedder> inUse = activeEmbedder.of(active);
        if (active.isEmpty()) {
            return false;
        }
        if (wanted.isEmpty()) {
            return inUse.isPresent() && fill(active.get(), inUse.get());
        }
        if (wanted.equals(active)) {
            return fill(active.get(), wantedEmbedder.orElseThrow()) || retireOthers(active.get());
        }
        boolean filled = fill(wanted.get(), wantedEmbedder.orElseThrow());
        // Switches to the new model once every entry has its vector, or at once if the old model cannot be used.
        ModelState<Embedder> old = embedders.request(active.get().name());
        if (!filled || (old.settled() && inUse.isEmpty())) {
            models.activate(wanted.get());
            LOG.infof("Search now uses the embedding model %s.", wanted.get().name());
            return true;
        }
        inUse.ifPresent(embedder -> fill(active.get(), embedder));
        return true;
    }

    private boolean fill(EmbeddingModel model, Embedder embedder) {
        for (long scopeId : vectors.scopesMissingVectors(model)) {
            // Texts of similar length are batched together, since a model pads each to the longest.
            List<MissingVector> missing = vectors.missing(model, scopeId, BATCH).stream()
                    .sorted(Comparator.comparingInt(entry -> entry.span() == null
                            ? 0
                            : entry.span().end() - entry.span().start()))
                    .toList();
            if (!missing.isEmpty()) {
                List<String> texts = texts(missing);
                // Vectors are stored after each call, so that a later rate limit does not lose them.
                for (int start = 0; start < texts.size(); start += embedder.passagesPerCall()) {
                    int end = Math.min(texts.size(), start + embedder.passagesPerCall());
                    List<Long> ids = missing.subList(start, end).stream()
                            .map(MissingVector::entryId)
                            .toList();
                    vectors.add(model, ids, embed(embedder, texts.subList(start, end)));
                }
                return true;
            }
        }
        return false;
    }

    /**
     * Embeds the texts. If the model refuses them twice, each half of the list is tried separately, and a single
     * refused text is cut to half its length. So one bad text cannot block the others for ever. Any other failure is
     * thrown.
     */
    public static List<float[]> embed(Embedder embedder, List<String> texts) {
        try {
            return embedder.embedPassages(texts);
        } catch (CairnException failure) {
            requireRefusal(failure);
            embedder.embedQuery(PROBE);
        }
        try {
            return embedder.embedPassages(texts);
        } catch (CairnException refusal) {
            requireRefusal(refusal);
            if (texts.size() > 1) {
                List<float[]> halves = new ArrayList<>(embed(embedder, texts.subList(0, texts.size() / 2)));
                halves.addAll(embed(embedder, texts.subList(texts.size() / 2, texts.size())));
                return halves;
            }
            String text = texts.get(0);
            int characters = text.codePointCount(0, text.length());
            if (characters < 2) {
                throw refusal;
            }
            return embed(embedder, List.of(text.substring(0, text.offsetByCodePoints(0, characters / 2))));
        }
    }

    private static void requireRefusal(CairnException failure) {
        if (!failure.code().equals(Embedder.TEXT_REFUSED)) {
            throw failure;
        }
    }

    /**
     * Reads the entries' texts. A turn that was deleted meanwhile gives an empty text, and no vector is stored because
     * its entry is gone too.
     */
    private List<String> texts(List<MissingVector> missing) {
        Map<Long, List<Span>> spans = missing.stream()
                .map(MissingVector::span)
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(Span::turnId));
        Map<Span, String> passages = new HashMap<>();
        archive.pages(Visibility.ofSpace(missing.get(0).spaceId()), spans.keySet())
                .flatMap(List::stream)
                .forEach(turn -> Objects.requireNonNull(spans.get(turn.id()))
                        .forEach(span -> passages.put(span, IndexedText.ofPassage(turn, span.of(turn.text())))));
        return missing.stream()
                .map(entry ->
                        passages.getOrDefault(entry.span(), Objects.requireNonNullElse(entry.memoryContent(), "")))
                .toList();
    }

    /**
     * Deletes some vectors of a model that is older than the active one. Newer models are left alone, since a replica
     * with newer settings may be computing their vectors.
     */
    private boolean retireOthers(EmbeddingModel active) {
        return models.all().stream()
                .filter(model -> model.id() < active.id())
                .anyMatch(model -> models.retire(model, RETIRE_BATCH));
    }
}
