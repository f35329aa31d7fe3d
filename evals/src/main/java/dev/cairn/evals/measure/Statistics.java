package dev.cairn.evals.measure;

import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** The few statistics that the reports use. */
public final class Statistics {
    /** Enough that the interval's ends move by under 0.1 points between seeds. */
    private static final int RESAMPLES = 10_000;

    /** Fixed, so that the same scores always print the same interval. */
    private static final long SEED = 1;

    private Statistics() {}

    /** A mean difference in percentage points, with its 95% confidence interval. */
    public record Difference(double points, double low, double high) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%+.1f [%+.1f, %+.1f]", points, low, high);
        }
    }

    /** Times in milliseconds. */
    public record Latency(double p50, double p95) {
        public static Latency of(double[] millis) {
            return new Latency(rounded(percentile(millis, 50)), rounded(percentile(millis, 95)));
        }
    }

    /** The mean of shares between 0 and 1, as a percentage. */
    public static double percent(double[] shares) {
        return rounded(100 * Arrays.stream(shares).average().orElseThrow());
    }

    /** How far the first scores lie above the second, question by question: a paired percentile bootstrap. */
    public static Difference pairedDifference(double[] first, double[] second) {
        double[] gaps = IntStream.range(0, first.length)
                .mapToDouble(question -> first[question] - second[question])
                .toArray();
        Random random = new Random(SEED);
        double[] means = new double[RESAMPLES];
        for (int resample = 0; resample < RESAMPLES; resample++) {
            double sum = 0;
            for (int draw = 0; draw < gaps.length; draw++) {
                sum += gaps[random.nextInt(gaps.length)];
            }
            means[resample] = 100 * sum / gaps.length;
        }
        return new Difference(percent(gaps), rounded(percentile(means, 2.5)), rounded(percentile(means, 97.5)));
    }

    /** By nearest rank, so it is always a value that was seen. */
    public static double percentile(double[] values, double percent) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[Math.max(0, (int) Math.ceil(percent / 100 * sorted.length) - 1)];
    }

    public static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
