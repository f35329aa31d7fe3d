package dev.cairn.evals.work;

import dev.cairn.evals.report.ReportFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Summarises the results of {@link WorkBenchmark} by kind of question, by {@link WorkHistory} and overall. */
record WorkReport(
        Map<String, Figures> byKind, Map<String, Figures> byHistory, Figures all, ToolCallReplay.Figures toolCalls) {
    record Share(long count, long of) implements ReportFormatter.Cell {
        @Override
        public String toString() {
            return of == 0 ? "" : String.format(Locale.ROOT, "%d of %d, %.1f%%", count, of, 100.0 * count / of);
        }
    }

    record Figures(Share promptsHelped, Share searchesHelped, Share oldValueAlone, Share quietLeftAlone) {
        static Figures of(List<WorkItemResult> results) {
            return new Figures(
                    share(
                            results,
                            WorkItemVerdict.HELPED,
                            result -> result.prompt() && !result.item().needsNoMemory()),
                    share(
                            results,
                            WorkItemVerdict.HELPED,
                            result -> !result.prompt() && !result.item().needsNoMemory()),
                    share(
                            results,
                            WorkItemVerdict.STALE,
                            result -> !result.item().stale().isEmpty()),
                    share(
                            results,
                            WorkItemVerdict.LEFT_ALONE,
                            result -> result.prompt() && result.item().needsNoMemory()));
        }

        private static Share share(
                List<WorkItemResult> results, WorkItemVerdict verdict, Predicate<WorkItemResult> counted) {
            List<WorkItemResult> among = results.stream().filter(counted).toList();
            return new Share(
                    among.stream().filter(result -> result.verdict() == verdict).count(), among.size());
        }
    }

    static WorkReport of(List<WorkItemResult> results, ToolCallReplay.Figures toolCalls) {
        return new WorkReport(
                by(results, result -> result.item().kind()),
                by(results, WorkItemResult::history),
                Figures.of(results),
                toolCalls);
    }

    /** Returns one row of figures for each group, followed by a row for all results. */
    private static Map<String, Figures> by(List<WorkItemResult> results, Function<WorkItemResult, String> group) {
        Map<String, Figures> rows = new LinkedHashMap<>();
        new TreeMap<>(results.stream().collect(Collectors.groupingBy(group)))
                .forEach((name, members) -> rows.put(name, Figures.of(members)));
        rows.put("all", Figures.of(results));
        return rows;
    }
}
