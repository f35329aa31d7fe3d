package dev.cairn.models.embedding;

import dev.cairn.core.text.BundledFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Takes out what all of a model's vectors have in common. Some models put any two texts at a cosine of 0.5 or more,
 * and rate bland text as close to everything; without that shared part they rank better and can have a floor.
 */
final class CentredEmbedder implements Embedder {
    /**
     * Sentences on no subject in particular, in four groups: everyday and specialised, each in English and Chinese. A
     * group's mean is what its language and register add to any text. Editing them invalidates every stored vector.
     */
    private static final String SAMPLE = "ordinary-sentences.txt";

    private final Embedder model;

    /** Of length one, and at right angles to each other. */
    private final List<float[]> shared = new ArrayList<>();

    CentredEmbedder(Embedder model) {
        this.model = model;
        for (String group : sample().split("\\R\\R", -1)) {
            List<float[]> vectors = model.embedPassages(group.lines().toList());
            shared.add(centred(Vectors.mean(vectors.toArray(float[][]::new))));
        }
    }

    private static String sample() {
        return BundledFiles.text(CentredEmbedder.class, SAMPLE);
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
    public Optional<RelevanceFloor> floor() {
        return model.floor();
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
        return Vectors.normalised(withoutShared(vector));
    }

    private float[] withoutShared(float[] vector) {
        float[] rest = vector;
        for (float[] direction : shared) {
            rest = Vectors.without(rest, direction);
        }
        return rest;
    }

    @Override
    public void close() {
        model.close();
    }
}
