package dev.cairn.evals.measure;

import dev.cairn.evals.report.ReportFormatter.Cell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Computes the means, percentiles and confidence intervals that the reports show. */
public final class Statistics {
    /** With this many bootstrap samples, an interval's bounds vary by less than 0.1 points between seeds. */
    private static final int RESAMPLES = 10_000;

    /** The seed is fixed, so that the same scores always give the same interval. */
    private static final long SEED = 1;

    private Statistics() {}

    /** Holds a mean difference in percentage points, with its 95% confidence interval. */
    public record Difference(double points, double low, double high) implements Cell {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%+.1f [%+.1f, %+.1f]", points, low, high);
        }
    }

    /** Holds latency percentiles in milliseconds. They are zero if nothing was timed. */
    public record Latency(int count, double p50, double p95, double p99) implements Cell {
        public static Latency of(Collection<Double> millis) {
            return new Latency(millis.size(), median(millis), percentile(millis, 95), percentile(millis, 99));
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "p50 %.1f, p95 %.1f, p99 %.1f", p50, p95, p99);
        }
    }

    /** Returns the mean of fractions between 0 and 1, as a percentage. */
    public static double percent(List<Double> shares) {
        return rounded(
                100 * shares.stream().mapToDouble(share -> share).average().orElseThrow());
    }

    /**
     * Returns the mean per-question difference between the first and second scores, with a confidence interval from a
     * paired percentile bootstrap.
     */
    public static Difference pairedDifference(List<Double> first, List<Double> second) {
        List<Double> gaps = IntStream.range(0, first.size())
                .mapToObj(question -> first.get(question) - second.get(question))
                .toList();
        Random random = new Random(SEED);
        List<Double> means = new ArrayList<>();
        while (means.size() < RESAMPLES) {
            double sum = 0;
            for (int draw = 0; draw < gaps.size(); draw++) {
                sum += gaps.get(random.nextInt(gaps.size()));
            }
            means.add(100 * sum / gaps.size());
        }
        return new Difference(percent(gaps), percentile(means, 2.5), percentile(means, 97.5));
    }

    public static double median(Collection<Double> values) {
        return percentile(values, 50);
    }

    public static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }

    /** Returns a percentile by the nearest-rank method, so the result is always one of the measured values. */
    private static double percentile(Collection<Double> values, double percent) {
        long below = Math.max(0, (long) Math.ceil(percent / 100 * values.size()) - 1);
        return rounded(values.stream().sorted().skip(below).findFirst().orElse(0.0));
    }
}
