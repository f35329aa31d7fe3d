package dev.cairn.evals.hooks;

import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Table;
import java.util.List;
import java.util.Locale;

/** Medians in milliseconds. */
record HooksReport(int runs, List<Row> hooks) implements Benchmark.Report {
    /** {@code ratio} is the hook's time over the sum of the other two. */
    record Row(String event, String through, double hookMs, double emptyJarMs, double curlMs, double ratio) {}

    @Override
    public String text() {
        Table table = new Table(List.of("Event", "Through", "Hook, ms", "Empty jar, ms", "curl, ms", "Ratio"));
        hooks.forEach(row -> table.add(List.of(
                row.event(),
                row.through(),
                row.hookMs(),
                row.emptyJarMs(),
                row.curlMs(),
                String.format(Locale.ROOT, "%.2f", row.ratio()))));
        return table + "\nMedians of " + runs
                + " runs. The ratio is hook / (empty jar + curl); the target is at most 4.\n";
    }
}
