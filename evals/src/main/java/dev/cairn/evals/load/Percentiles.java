package dev.cairn.evals.load;

import dev.cairn.evals.measure.Statistics;
import java.util.Collection;
import java.util.Locale;

/** Times in milliseconds; zero if nothing was timed. */
record Percentiles(int count, double p50, double p95, double p99) {
    static Percentiles of(Collection<Double> millis) {
        double[] times = millis.stream().mapToDouble(time -> time).toArray();
        return new Percentiles(times.length, at(times, 50), at(times, 95), at(times, 99));
    }

    private static double at(double[] times, int percent) {
        return times.length == 0 ? 0 : Statistics.rounded(Statistics.percentile(times, percent));
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f / %.1f / %.1f", p50, p95, p99);
    }
}
