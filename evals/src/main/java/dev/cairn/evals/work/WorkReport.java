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

/** Summarises the work benchmark's results by kind of question, by history and overall. */
record WorkReport(
        Map<String, Figures> byKind, Map<String, Figures> byHistory, Figures all, ActionReplay.Figures toolCalls) {
    record Share(long count, long of) implements ReportFormatter.Cell {
        @Override
        public String toString() {
            return of == 0 ? "" : String.format(Locale.ROOT, "%d of %d, %.1f%%", count, of, 100.0 * count / of);
        }
    }

    record Figures(Share promptsHelped, Share searchesHelped, Share oldValueAlone, Share quietLeftAlone) {
        static Figures of(List<ItemResult> results) {
            return new Figures(
                    share(
                            results,
                            ItemVerdict.HELPED,
                            result -> result.prompt() && !result.item().quiet()),
                    share(
                            results,
                            ItemVerdict.HELPED,
                            result -> !result.prompt() && !result.item().quiet()),
                    share(
                            results,
                            ItemVerdict.STALE,
                            result -> !result.item().stale().isEmpty()),
                    share(
                            results,
                            ItemVerdict.LEFT_ALONE,
                            result -> result.prompt() && result.item().quiet()));
        }

        private static Share share(List<ItemResult> results, ItemVerdict verdict, Predicate<ItemResult> counted) {
            List<ItemResult> among = results.stream().filter(counted).toList();
            return new Share(
                    among.stream().filter(result -> result.verdict() == verdict).count(), among.size());
        }
    }

    static WorkReport of(List<ItemResult> results, ActionReplay.Figures toolCalls) {
        return new WorkReport(
                by(results, result -> result.item().kind()),
                by(results, ItemResult::history),
                Figures.of(results),
                toolCalls);
    }

    /** Returns one row of figures for each group, followed by a row for all results. */
    private static Map<String, Figures> by(List<ItemResult> results, Function<ItemResult, String> group) {
        Map<String, Figures> rows = new LinkedHashMap<>();
        new TreeMap<>(results.stream().collect(Collectors.groupingBy(group)))
                .forEach((name, members) -> rows.put(name, Figures.of(members)));
        rows.put("all", Figures.of(results));
        return rows;
    }
}
