package dev.cairn.models.embedding;

import dev.cairn.core.error.CairnException;

/** Arithmetic on embeddings. */
public final class Vectors {
    private Vectors() {}

    public static float[] mean(float[][] vectors) {
        float[] mean = new float[vectors[0].length];
        for (float[] vector : vectors) {
            for (int i = 0; i < mean.length; i++) {
                mean[i] += vector[i] / vectors.length;
            }
        }
        return mean;
    }

    public static float dot(float[] one, float[] other) {
        float sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }

    /** Removes from the vector its component along a direction of length one. */
    static float[] without(float[] vector, float[] direction) {
        float along = dot(vector, direction);
        float[] rest = new float[vector.length];
        for (int i = 0; i < rest.length; i++) {
            rest[i] = vector[i] - along * direction[i];
        }
        return rest;
    }

    public static float[] normalised(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += (double) value * value;
        }
        double length = Math.sqrt(squares);
        if (length == 0 || !Double.isFinite(length)) {
            throw CairnException.unavailable("embedding_invalid", "The model gave an empty, zero or infinite vector.");
        }
        float[] unit = new float[vector.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (vector[i] / length);
        }
        return unit;
    }
}
