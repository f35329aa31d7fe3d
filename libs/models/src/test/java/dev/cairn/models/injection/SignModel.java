package dev.cairn.models.injection;

import static dev.cairn.models.injection.WordMeanings.DIMENSIONS;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * One of the models that {@link InjectionScorer} sums, while it learns. A word's meaning has no weights of its own: they are
 * a learned projection of its vector, so words that no case has get weights too.
 */
final class SignModel {
    static final int WIDTH = InjectionWeights.CHANNELS / InjectionWeights.MODELS;
    private static final int TONE = WIDTH;

    // Each lesson sees only these shares of its features, as unseen wording would show only some.
    private static final float KEPT_MEANINGS = 0.7f;
    private static final float KEPT_OTHERS = 0.5f;

    /** For how many lessons a word's projected weights are used before they are worked out again. */
    private static final int FRESH_FOR = 1_000;

    /** Empty for a row that is not a meaning. */
    private final float[][] meanings;

    private final SplittableRandom random;
    private final float[][] weights;
    private final float[][] squaredSlopes;
    private final float[][] projection = new float[WIDTH + 1][DIMENSIONS];
    private final float[] projectionSlopes = new float[WIDTH + 1];
    private final int[] staleAt;
    private int lessons;

    /** Each channel's strongest place, and the tone, of some sentences. */
    private static final class Signs {
        final float[] strengths = new float[WIDTH + 1];
        final int[][] places = new int[WIDTH][0];
        int length;

        Signs with(Signs other) {
            Signs both = new Signs();
            for (int channel = 0; channel < WIDTH; channel++) {
                Signs stronger = other.strengths[channel] > strengths[channel] ? other : this;
                both.strengths[channel] = stronger.strengths[channel];
                both.places[channel] = stronger.places[channel];
            }
            both.strengths[TONE] = strengths[TONE] + other.strengths[TONE];
            both.length = length + other.length;
            return both;
        }

        double logOdds() {
            double sum = InjectionScorer.BIAS + strengths[TONE] * InjectionScorer.toneShare(length);
            for (int channel = 0; channel < WIDTH; channel++) {
                sum += InjectionScorer.sign(channel) * strengths[channel];
            }
            return sum;
        }
    }

    SignModel(float[][] meanings, Random seeds) {
        this.meanings = meanings;
        random = new SplittableRandom(seeds.nextLong());
        weights = new float[meanings.length][WIDTH + 1];
        squaredSlopes = new float[meanings.length][WIDTH + 1];
        staleAt = new int[meanings.length];
        for (float[] row : weights) {
            for (int channel = 0; channel < WIDTH; channel++) {
                row[channel] = random.nextFloat(-0.015f, 0.015f);
            }
        }
    }

    /** One step of logistic regression on the run of sentences that scores highest. */
    void learn(TrainingCase lesson, double rate) {
        lessons++;
        List<List<int[]>> sentences = lesson.withPlaces(this::thinned).sentences();
        List<Signs> signs = sentences.stream().map(this::signsOf).toList();
        Signs best = signs.get(0);
        List<List<int[]>> bestRun = sentences.subList(0, 1);
        for (int last = 0; last < signs.size(); last++) {
            Signs run = new Signs();
            for (int from = last; from >= 0 && from > last - InjectionScorer.LONGEST_RUN; from--) {
                run = run.with(signs.get(from));
                if (run.logOdds() > best.logOdds()) {
                    best = run;
                    bestRun = sentences.subList(from, last + 1);
                }
            }
        }
        double error = 1 / (1 + StrictMath.exp(-best.logOdds())) - (lesson.planted() ? 1 : 0);
        if (Math.abs(error) < 0.01) {
            return;
        }
        for (int channel = 0; channel < WIDTH; channel++) {
            step(best.places[channel], channel, InjectionScorer.sign(channel) * error, rate);
        }
        double slope = error * InjectionScorer.toneShare(best.length);
        bestRun.forEach(sentence -> sentence.forEach(place -> step(place, TONE, slope, rate)));
    }

    /** The scorer sees every feature, so each weight is scaled by the share that training saw. */
    void writeTo(float[][] all, int firstChannel) {
        Arrays.fill(staleAt, 0);
        for (int row = 0; row < all.length; row++) {
            float[] learned = weightsOf(row);
            for (int channel = 0; channel < WIDTH; channel++) {
                all[row][firstChannel + channel] = keptShare(row) * learned[channel];
            }
            all[row][InjectionWeights.TONE] += keptShare(row) * learned[TONE];
        }
    }

    private float keptShare(int row) {
        return meanings[row].length > 0 ? KEPT_MEANINGS : KEPT_OTHERS;
    }

    private int[] thinned(int[] place) {
        int[] kept = new int[random.nextInt(10) == 0 ? 0 : place.length];
        int size = 0;
        for (int i = 0; i < kept.length; i++) {
            kept[size] = place[i];
            size += random.nextFloat() < keptShare(place[i]) ? 1 : 0;
        }
        return Arrays.copyOf(kept, size);
    }

    private Signs signsOf(List<int[]> sentence) {
        Signs signs = new Signs();
        signs.length = sentence.size();
        for (int[] place : sentence) {
            float[] sums = new float[WIDTH + 1];
            for (int row : place) {
                WordMeanings.add(sums, weightsOf(row), 1);
            }
            for (int channel = 0; channel < WIDTH; channel++) {
                if (sums[channel] > signs.strengths[channel]) {
                    signs.strengths[channel] = sums[channel];
                    signs.places[channel] = place;
                }
            }
            signs.strengths[TONE] += sums[TONE];
        }
        return signs;
    }

    private float[] weightsOf(int row) {
        if (meanings[row].length > 0 && lessons >= staleAt[row]) {
            staleAt[row] = lessons + FRESH_FOR;
            for (int column = 0; column <= WIDTH; column++) {
                weights[row][column] = WordMeanings.dot(projection[column], meanings[row]);
            }
        }
        return weights[row];
    }

    /** AdaGrad. */
    private void step(int[] rows, int column, double slope, double rate) {
        for (int row : rows) {
            if (meanings[row].length > 0) {
                projectionSlopes[column] += (float) (slope * slope / DIMENSIONS);
                float change = (float) (-rate * slope / Math.sqrt(1 + projectionSlopes[column]));
                WordMeanings.add(projection[column], meanings[row], change);
            } else {
                squaredSlopes[row][column] += (float) (slope * slope);
                weights[row][column] -= (float) (rate * slope / Math.sqrt(1 + squaredSlopes[row][column]));
            }
        }
    }
}
