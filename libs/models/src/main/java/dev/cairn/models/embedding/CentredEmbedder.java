package dev.cairn.models.embedding;

import dev.cairn.core.text.BundledFiles;
import java.util.ArrayList;
import java.util.List;

/**
 * Wraps an embedder, and subtracts the component that all its vectors share. Some models give any two texts a cosine of
 * 0.5 or more, and rate bland text as close to everything. Centred vectors rank better, and allow a relevance
 * threshold.
 */
final class CentredEmbedder implements Embedder {
    /**
     * This file has sentences on mixed subjects in four groups: everyday and specialized, each in English and Chinese.
     * A group's mean vector is what its language and style add to any text. Editing the file invalidates every stored
     * vector.
     */
    private static final String SAMPLE = "ordinary-sentences.txt";

    private final Embedder model;

    /** The directions to subtract, which are orthogonal unit vectors. */
    private final List<float[]> shared = new ArrayList<>();

    CentredEmbedder(Embedder model) {
        this.model = model;
        for (String group : BundledFiles.text(CentredEmbedder.class, SAMPLE).split("\\R\\R", -1)) {
            List<float[]> vectors = model.embedPassages(group.lines().toList());
            shared.add(centred(Vectors.mean(vectors.toArray(float[][]::new))));
        }
    }

    @Override
    public String name() {
        return model.name();
    }

    @Override
    public int dimension() {
        return model.dimension();
    }

    @Override
    public float[] embedQuery(String text) {
        return centred(model.embedQuery(text));
    }

    @Override
    public int passagesPerCall() {
        return model.passagesPerCall();
    }

    @Override
    public List<float[]> embedPassages(List<String> texts) {
        return model.embedPassages(texts).stream().map(this::centred).toList();
    }

    private float[] centred(float[] vector) {
        float[] rest = vector;
        for (float[] direction : shared) {
            rest = Vectors.without(rest, direction);
        }
        return Vectors.normalised(rest);
    }

    @Override
    public void close() {
        model.close();
    }
}
