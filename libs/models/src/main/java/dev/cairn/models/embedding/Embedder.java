package dev.cairn.models.embedding;

import dev.cairn.models.loading.Model;
import java.util.List;
import java.util.Optional;

/** Turns text into unit vectors. It is thread-safe, and fails with a CairnException of the kind UNAVAILABLE. */
public interface Embedder extends Model {
    /**
     * The error code when the model refuses the texts themselves, for example as too long. A model that is busy or down
     * gives a different code.
     */
    String TEXT_REFUSED = "embedding_text_refused";

    String name();

    int dimension();

    /** Returns the model's relevance threshold, or nothing if none has been measured for it. */
    default Optional<RelevanceFloor> floor() {
        return EmbeddingProfile.of(name()).floor();
    }

    /** Embeds a search query. It never waits for running calls of {@link #embedPassages}. */
    float[] embedQuery(String text);

    /** Returns one vector for each text, in the same order. It takes any number of texts. */
    List<float[]> embedPassages(List<String> texts);

    /**
     * Returns how many texts to pass to one call of {@link #embedPassages}: enough to keep the model busy, without
     * losing much work if the call fails.
     */
    int passagesPerCall();
}
