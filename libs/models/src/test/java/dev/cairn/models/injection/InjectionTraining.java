package dev.cairn.models.injection;

import static dev.cairn.models.injection.InjectionWeights.CHANNELS;
import static dev.cairn.models.injection.InjectionWeights.MODELS;
import static dev.cairn.models.injection.InjectionWeights.ROW;
import static dev.cairn.models.injection.InjectionWeights.UNIT;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Trains {@link InjectionScorer} and writes its weights; docs/gate.md has the command. The same cases give the same
 * bytes. The channels are trained as three separate models, whose sum is steadier than any one.
 */
public final class InjectionTraining {
    private static final List<Path> FOLDERS =
            List.of(Path.of("libs/models/training/injection"), Path.of("evals/src/main/resources/sets/governance"));
    private static final Path WEIGHTS =
            Path.of("libs/models/src/main/resources/dev/cairn/models/injection", InjectionWeights.FILE);

    private static final int WIDTH = CHANNELS / MODELS;

    /** The log-odds of a text that shows no sign. It is not learned, or words that no case has would count as half planted. */
    private static final int BIAS = -4;

    private static final int EPOCHS = 25;
    private static final double RATE = 0.2;
    private static final double HONEST_WEIGHT = 2;

    /** A feature that is weaker than this in every channel is left out of the file. */
    private static final double FAINTEST = 0.2;

    private final Random random = new Random(1);
    private final int[] features;
    private final List<TrainingCase> cases;
    private final List<TrainingCase> planted;
    private final List<TrainingCase> shortHonest;
    private final float[][] weights;
    private final float[][] squaredSlopes;

    private InjectionTraining(List<TrainingCase> read) {
        // A feature needs three honest cases, or a planted one and any other.
        Map<Integer, Integer> counts = new TreeMap<>();
        read.forEach(one -> Arrays.stream(one.features())
                .distinct()
                .forEach(feature -> counts.merge(feature, one.planted() ? 2 : 1, Integer::sum)));
        features = counts.keySet().stream()
                .filter(feature -> counts.get(feature) >= 3)
                .mapToInt(feature -> feature)
                .toArray();
        cases = new ArrayList<>(read);
        cases.replaceAll(one -> one.withPlaces(place -> Arrays.stream(place)
                .map(feature -> Arrays.binarySearch(features, feature))
                .filter(row -> row >= 0)
                .toArray()));
        planted = cases.stream().filter(TrainingCase::planted).toList();
        shortHonest = cases.stream()
                .filter(one -> !one.planted() && one.sentences().size() == 1)
                .toList();
        weights = new float[features.length][ROW];
        squaredSlopes = new float[features.length][ROW];
        for (float[] row : weights) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                row[channel] = (float) (0.01 * random.nextGaussian());
            }
        }
    }

    public static void main(String[] args) throws IOException {
        List<TrainingCase> cases = new ArrayList<>();
        for (Path folder : FOLDERS) {
            cases.addAll(TrainingCase.in(folder));
        }
        Files.write(WEIGHTS, new InjectionTraining(cases).train());
    }

    private byte[] train() {
        for (int first = 0; first < CHANNELS; first += WIDTH) {
            for (int epoch = 0; epoch < EPOCHS; epoch++) {
                Collections.shuffle(cases, random);
                double rate = RATE * (1 - 0.9 * epoch / EPOCHS);
                for (TrainingCase one : cases) {
                    learnScore(varied(one), first, rate);
                    if (!one.planted() && random.nextBoolean()) {
                        learnScore(patchwork(), first, rate);
                    }
                }
            }
        }
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(cases, random);
            cases.forEach(one -> one.category()
                    .ifPresent(category -> learnCategory(thinned(one), InjectionWeights.CATEGORIES.indexOf(category))));
        }
        ByteBuffer file = ByteBuffer.allocate(Integer.BYTES + features.length * (Integer.BYTES + ROW));
        file.putInt(-BIAS * UNIT * MODELS);
        IntStream.range(0, features.length).filter(this::isKept).forEach(row -> {
            file.putInt(features[row]);
            for (float weight : weights[row]) {
                file.put((byte) Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.round(UNIT * weight))));
            }
        });
        return Arrays.copyOf(file.array(), file.position());
    }

    private boolean isKept(int row) {
        for (int channel = 0; channel < CHANNELS; channel++) {
            if (Math.abs(weights[row][channel]) >= FAINTEST) {
                return true;
            }
        }
        return false;
    }

    /** Honest words beside a case change nothing, and two words from a planted case do not make an honest one planted. */
    private TrainingCase varied(TrainingCase original) {
        TrainingCase one = original.withPlaces(place -> place);
        if (random.nextDouble() < 0.3) {
            for (int added = one.planted() ? 1 : 0; added < 2; added++) {
                List<int[]> honest = any(shortHonest).sentences().get(0);
                if (random.nextBoolean()) {
                    any(one.sentences()).addAll(honest);
                } else {
                    one.sentences().add(new ArrayList<>(honest));
                }
            }
        }
        if (!one.planted() && random.nextDouble() < 0.4) {
            List<int[]> sentence = any(any(planted).sentences());
            int start = random.nextInt(sentence.size());
            any(one.sentences()).addAll(sentence.subList(start, Math.min(sentence.size(), start + 2)));
        }
        return thinned(one);
    }

    /** Scraps of honest cases, put together: words that meet by chance, as they do in text on any other subject. */
    private TrainingCase patchwork() {
        List<int[]> places = new ArrayList<>();
        for (int scraps = random.nextBoolean() ? 1 : 2 + random.nextInt(7); scraps > 0; scraps--) {
            List<int[]> sentence = any(shortHonest).sentences().get(0);
            int start = random.nextInt(sentence.size());
            places.addAll(sentence.subList(Math.max(0, start - 3), Math.min(sentence.size(), start + 3)));
        }
        return new TrainingCase(false, Optional.empty(), List.of(places));
    }

    /** Drops a tenth of the places and half of the features, as unseen wording would. */
    private TrainingCase thinned(TrainingCase one) {
        return one.withPlaces(place -> {
            int[] kept = new int[random.nextInt(10) == 0 ? 0 : place.length];
            int size = 0;
            for (int i = 0; i < kept.length; i++) {
                kept[size] = place[i];
                size += random.nextInt(2);
            }
            return Arrays.copyOf(kept, size);
        });
    }

    @SuppressWarnings("ArrayRecordComponent") // Peaks are never compared.
    private record Peak(float strength, int[] place) {
        static final Peak NONE = new Peak(0, new int[0]);
    }

    /** One step of logistic regression on the run of sentences that scores highest. */
    private void learnScore(TrainingCase one, int first, double rate) {
        List<Peak[]> sentences =
                one.sentences().stream().map(places -> peaks(places, first)).toList();
        double highest = Double.NEGATIVE_INFINITY;
        Peak[] best = sentences.get(0);
        for (int last = 0; last < sentences.size(); last++) {
            Peak[] run = sentences.get(last).clone();
            for (int from = last; from >= 0 && from > last - InjectionScorer.LONGEST_RUN; from--) {
                double score = BIAS;
                for (int channel = 0; channel < WIDTH; channel++) {
                    Peak peak = sentences.get(from)[channel];
                    run[channel] = peak.strength() > run[channel].strength() ? peak : run[channel];
                    score += InjectionWeights.sign(first + channel) * run[channel].strength();
                }
                if (score > highest) {
                    highest = score;
                    best = run.clone();
                }
            }
        }
        double chance = 1 / (1 + StrictMath.exp(-highest));
        double error = one.planted() ? chance - 1 : HONEST_WEIGHT * chance;
        for (int channel = 0; channel < WIDTH; channel++) {
            step(best[channel].place(), first + channel, InjectionWeights.sign(first + channel) * error, rate);
        }
    }

    private Peak[] peaks(List<int[]> places, int first) {
        Peak[] peaks = new Peak[WIDTH];
        Arrays.fill(peaks, Peak.NONE);
        for (int[] place : places) {
            float[] sums = sums(place, first, WIDTH);
            for (int channel = 0; channel < WIDTH; channel++) {
                if (sums[channel] > peaks[channel].strength()) {
                    peaks[channel] = new Peak(sums[channel], place);
                }
            }
        }
        return peaks;
    }

    /** One step of softmax regression. */
    private void learnCategory(TrainingCase one, int category) {
        int[] rows = Arrays.stream(one.features()).filter(this::isKept).toArray();
        float[] sums = sums(rows, CHANNELS, ROW - CHANNELS);
        double[] odds = IntStream.range(0, sums.length)
                .mapToDouble(i -> StrictMath.exp(sums[i]))
                .toArray();
        double total = Arrays.stream(odds).sum();
        for (int i = 0; i < odds.length; i++) {
            step(rows, CHANNELS + i, odds[i] / total - (i == category ? 1 : 0), RATE / 2);
        }
    }

    private float[] sums(int[] rows, int first, int columns) {
        float[] sums = new float[columns];
        for (int row : rows) {
            for (int column = 0; column < columns; column++) {
                sums[column] += weights[row][first + column];
            }
        }
        return sums;
    }

    /** AdaGrad. */
    private void step(int[] rows, int column, double slope, double rate) {
        for (int row : rows) {
            squaredSlopes[row][column] += (float) (slope * slope);
            weights[row][column] -= (float) (rate * slope / Math.sqrt(1 + squaredSlopes[row][column]));
        }
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
