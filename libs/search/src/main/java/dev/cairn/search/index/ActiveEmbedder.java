package dev.cairn.search.index;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.loading.ModelState;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EmbeddingModelRepository;
import dev.cairn.store.index.VectorRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;

/**
 * Provides the embedder that search uses. Its model is the one that the database records as active, or the configured
 * model if the database records none yet.
 */
@Singleton
public class ActiveEmbedder {
    private static final Logger LOG = Logger.getLogger(ActiveEmbedder.class);

    private final EmbedderRegistry embedders;
    private final EmbeddingModelRepository models;
    private final VectorRepository vectors;
    private final AtomicReference<String> lastUsed = new AtomicReference<>();

    ActiveEmbedder(EmbedderRegistry embedders, EmbeddingModelRepository models, VectorRepository vectors) {
        this.embedders = embedders;
        this.models = models;
        this.vectors = vectors;
    }

    /** Starts loading the model, and returns whether loading has finished or failed. */
    public boolean settled() {
        Optional<EmbeddingModel> active = models.active();
        ModelState<Embedder> state = embedders.request(name(active));
        if (active.isEmpty()) {
            // Records the loaded model in the database now. Otherwise the status of a service that is ready would still
            // report the model as missing.
            state.model().ifPresent(loaded -> models.register(loaded.name(), loaded.dimension()));
        }
        return state.settled();
    }

    /** Returns the embedder, or empty while the model is loading or unavailable. */
    public Optional<Embedder> of(Optional<EmbeddingModel> active) {
        String name = name(active);
        String previous = lastUsed.getAndSet(name);
        if (previous != null && !previous.equals(name) && !previous.equals(embedders.wanted())) {
            embedders.release(previous);
        }
        return embedders
                .request(name)
                .model()
                .filter(embedder -> active.isEmpty() || active.get().dimension() == embedder.dimension());
    }

    /**
     * Returns one embedding for each text. If the model is unavailable it returns none, and {@link VectorBackfill}
     * computes them later.
     */
    List<Embedding> embed(List<String> texts) {
        try {
            return of(models.active())
                    .map(embedder -> embedder.embedPassages(texts).stream()
                            .map(vector -> new Embedding(embedder.name(), vector))
                            .toList())
                    .orElse(List.of());
        } catch (CairnException e) {
            LOG.warnf("Indexing without vectors for now. %s", ExceptionLogFormatter.trace(e));
            return List.of();
        }
    }

    /** Stores each embedding for the entry at the same position. Any further entries get no vector. */
    void store(List<Long> entryIds, List<Embedding> embeddings) {
        if (!embeddings.isEmpty()) {
            Embedding first = embeddings.get(0);
            vectors.add(
                    models.register(first.model(), first.vector().length),
                    entryIds.subList(0, embeddings.size()),
                    embeddings.stream().map(Embedding::vector).toList());
        }
    }

    private String name(Optional<EmbeddingModel> active) {
        return active.map(EmbeddingModel::name).orElseGet(embedders::wanted);
    }
}
