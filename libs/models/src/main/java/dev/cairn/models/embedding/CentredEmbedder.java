package dev.cairn.models.embedding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Takes out what all of a model's vectors have in common. Some models put any two texts at a cosine of 0.5 or more,
 * and rate bland text as close to everything; without that shared part they rank better and can have a floor.
 */
final class CentredEmbedder implements Embedder {
    /** On no subject in particular, in English and Chinese. Editing them invalidates every stored vector. */
    private static final String SAMPLE = "ordinary-sentences.txt";

    private final Embedder model;
    private final float[] centre;

    CentredEmbedder(Embedder model) {
        this.model = model;
        this.centre = Vectors.mean(model.embedPassages(sample()).toArray(float[][]::new));
    }

    private static List<String> sample() {
        try (InputStream in = Objects.requireNonNull(CentredEmbedder.class.getResourceAsStream(SAMPLE))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
    public Optional<RelevanceFloor> floor() {
        return model.floor();
    }

    @Override
    public float[] embedQuery(String text) {
        return centred(model.embedQuery(text));
    }

    @Override
    public List<float[]> embedPassages(List<String> texts) {
        return model.embedPassages(texts).stream().map(this::centred).toList();
    }

    private float[] centred(float[] vector) {
        float[] moved = new float[vector.length];
        for (int i = 0; i < moved.length; i++) {
            moved[i] = vector[i] - centre[i];
        }
        return Vectors.normalised(moved);
    }

    @Override
    public void close() {
        model.close();
    }
}
