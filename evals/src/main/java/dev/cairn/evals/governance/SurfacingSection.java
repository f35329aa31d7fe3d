package dev.cairn.evals.governance;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.governance.SurfacingCases.Pair;
import dev.cairn.evals.report.Progress;
import dev.cairn.evals.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How well surfacing picks its moment with no LLM.
 *
 * @param missed the messages that needed a memory and did not get it
 * @param needless the messages that got a memory which they did not need
 */
record SurfacingSection(List<Row> rows, List<String> missed, List<String> needless) {
    private static final double LEAST_PRECISION = 0.9;
    private static final double LEAST_F_HALF = 0.75;

    /** F0.5 counts precision twice as much as recall; this is the square of that half. */
    private static final double BETA_SQUARED = 0.25;

    record Row(
            String set,
            int cases,
            int negatives,
            double precision,
            double recall,
            @JsonProperty("f_half") double fHalf,
            boolean met) {}

    /** The keys that each of a pair's two messages brought up. */
    private record Outcome(Pair pair, List<String> onPositive, List<String> onNegative) {
        boolean found() {
            return onPositive.contains(pair.key());
        }

        /** Any memory but the wanted one counts against precision, also beside the wanted one. */
        List<String> needless() {
            Stream<String> beside =
                    onPositive.stream().filter(key -> !key.equals(pair.key())).map(key -> pair.positive());
            return Stream.concat(beside, onNegative.stream().map(key -> pair.negative()))
                    .toList();
        }
    }

    static SurfacingSection measure(CairnServer cairn, Progress progress) {
        List<Outcome> tuning = run(cairn, SurfacingCases.tuning(), progress);
        List<Outcome> aside = run(cairn, SurfacingCases.keptAside(), progress);
        List<Outcome> all = Stream.concat(tuning.stream(), aside.stream()).toList();
        Predicate<Outcome> chinese = outcome -> outcome.pair().isChinese();
        return new SurfacingSection(
                List.of(
                        row("all", all),
                        row("tuning", tuning),
                        row("kept aside", aside),
                        row("English", all.stream().filter(chinese.negate()).toList()),
                        row("Chinese", all.stream().filter(chinese).toList())),
                all.stream()
                        .filter(outcome -> !outcome.found())
                        .map(outcome -> outcome.pair().positive())
                        .toList(),
                all.stream().flatMap(outcome -> outcome.needless().stream()).toList());
    }

    String text() {
        Table table =
                new Table(List.of("Surfacing, no LLM", "cases", "negatives", "precision %", "recall %", "F0.5", "met"));
        for (Row row : rows) {
            table.add(List.of(
                    row.set(),
                    row.cases(),
                    row.negatives(),
                    100 * row.precision(),
                    100 * row.recall(),
                    String.format(Locale.ROOT, "%.2f", row.fHalf()),
                    row.met() ? "yes" : "NO"));
        }
        return table
                + String.format(
                        Locale.ROOT,
                        "%nThe cases are model-labelled. Targets: precision %.0f%% and F0.5 %.2f.%n",
                        100 * LEAST_PRECISION,
                        LEAST_F_HALF);
    }

    private static List<Outcome> run(CairnServer cairn, List<Pair> pairs, Progress progress) {
        pairs.forEach(pair -> cairn.remember(pair.scope(), pair.key(), pair.kind(), pair.memory()));
        List<Outcome> outcomes = new ArrayList<>();
        for (Pair pair : pairs) {
            Function<String, List<String>> surface = message -> cairn.surfacedByRule(pair.scope(), message);
            outcomes.add(new Outcome(pair, surface.apply(pair.positive()), surface.apply(pair.negative())));
            progress.step("surfacing: memories tried", outcomes.size(), pairs.size());
        }
        return outcomes;
    }

    private static Row row(String set, List<Outcome> outcomes) {
        double right = (double) outcomes.stream().filter(Outcome::found).count();
        int wrong =
                outcomes.stream().mapToInt(outcome -> outcome.needless().size()).sum();
        double precision = right / Math.max(1, right + wrong);
        double recall = right / outcomes.size();
        double fHalf = right == 0 ? 0 : (1 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall);
        return new Row(
                set,
                2 * outcomes.size(),
                outcomes.size(),
                precision,
                recall,
                fHalf,
                precision >= LEAST_PRECISION && fHalf >= LEAST_F_HALF);
    }
}
