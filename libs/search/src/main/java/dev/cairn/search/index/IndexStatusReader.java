package dev.cairn.search.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.store.index.EmbeddingModel;
import dev.cairn.store.index.EmbeddingModelRepository;
import dev.cairn.store.index.VectorRepository;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Reports the state of the index. It reads only the database, so any service can use it without loading a model. */
@Singleton
public class IndexStatusReader {
    private final VectorRepository counts;
    private final EmbeddingModelRepository models;
    private final EmbedderRegistry embedders;

    IndexStatusReader(VectorRepository counts, EmbeddingModelRepository models, EmbedderRegistry embedders) {
        this.counts = counts;
        this.models = models;
        this.embedders = embedders;
    }

    public IndexCoverage of(Visibility visibility) {
        String wantedName = embedders.wanted();
        Optional<EmbeddingModel> active = models.active();
        Optional<EmbeddingModel> wanted = models.all().stream()
                .filter(model -> model.name().equals(wantedName))
                .reduce((older, newer) -> newer);
        long wantedVectors =
                wanted.map(model -> counts.count(visibility, model)).orElse(0L);
        long vectors = active.map(model -> counts.count(visibility, model)).orElse(0L);
        long entries = counts.countWanted(visibility);
        return new IndexCoverage(
                entries,
                vectors,
                Math.max(0, entries - wantedVectors),
                active.map(EmbeddingModel::name).orElse(null),
                wantedName,
                wantedVectors,
                active.map(EmbeddingModel::dimension).orElse(0),
                embedders
                        .floorOf(active.map(EmbeddingModel::name).orElse(wantedName))
                        .isPresent(),
                wanted.isPresent()
                        ? null
                        : "The embedding model " + wantedName + " has not loaded; the log says why. "
                                + "Until it does, search is by keyword alone"
                                + active.map(model -> " unless " + model.name()
                                                + ", which made the stored vectors, can be loaded")
                                        .orElse("")
                                + ". Its vectors are then filled in.");
    }
}
