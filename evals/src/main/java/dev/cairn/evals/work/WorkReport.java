package dev.cairn.evals.work;

import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

record WorkReport(Figures all, Map<String, Figures> byHistory, Map<String, Figures> byKind)
        implements Benchmark.Report {
    record Share(long count, long of) {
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

        private List<Object> row(String name) {
            return List.of(name, promptsHelped, searchesHelped, oldValueAlone, quietLeftAlone);
        }
    }

    static WorkReport of(List<ItemResult> results) {
        return new WorkReport(
                Figures.of(results),
                by(results, ItemResult::history),
                by(results, result -> result.item().kind()));
    }

    @Override
    public String text() {
        return table("kind", byKind) + "\n" + table("history", byHistory)
                + "\nThe built-in histories are model-written and model-labelled.\n";
    }

    private Table table(String heading, Map<String, Figures> rows) {
        Table table =
                new Table(List.of(heading, "prompts helped", "searches helped", "old value alone", "quiet left alone"));
        rows.forEach((name, figures) -> table.add(figures.row(name)));
        table.add(all.row("all"));
        return table;
    }

    private static Map<String, Figures> by(List<ItemResult> results, Function<ItemResult, String> group) {
        return results.stream()
                .collect(Collectors.groupingBy(
                        group, TreeMap::new, Collectors.collectingAndThen(Collectors.toList(), Figures::of)));
    }
}
