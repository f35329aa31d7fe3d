package dev.cairn.models.embedding;

import dev.cairn.models.loading.Model;
import java.util.List;
import java.util.Optional;

/** Turns text into vectors of length one. Safe for many threads; a failure is an unavailable CairnException. */
public interface Embedder extends Model {
    /** The error code for texts that were refused, say for their length. A model that is busy or down gives another. */
    String TEXT_REFUSED = "embedding_text_refused";

    int dimension();

    /** Empty for a model that Cairn has no measurements of. */
    Optional<RelevanceFloor> floor();

    /** Never queues behind {@link #embedPassages}. */
    float[] embedQuery(String text);

    /** One vector for each text, in the same order. Takes any number of texts. */
    List<float[]> embedPassages(List<String> texts);

    /** How many passages are best given in one call: enough to keep the model busy, and few to lose if it fails. */
    int passagesPerCall();
}
