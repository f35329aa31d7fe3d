package dev.cairn.evals.governance;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.governance.SurfacingCases.Pair;
import dev.cairn.evals.report.ProgressLog;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Measures how precisely Cairn picks the memories to remind an agent of for a message, without an LLM.
 *
 * @param missed the messages that needed a memory and did not get it
 * @param needless the messages that got a memory which they did not need
 */
record SurfacingResult(List<Row> rows, List<String> missed, List<String> needless) {
    private static final double LEAST_PRECISION = 0.9;
    private static final double LEAST_F_HALF = 0.75;

    static final String TARGETS = "Its targets are precision " + LEAST_PRECISION + " and F0.5 " + LEAST_F_HALF + ".";

    /** The F0.5 score weights precision twice as much as recall. Its formula uses the square of beta, which is 0.5. */
    private static final double BETA_SQUARED = 0.25;

    record Row(
            String set,
            int cases,
            int negatives,
            double precision,
            double recall,
            @JsonProperty("f_half") double fHalf,
            boolean met) {}

    /**
     * Holds the keys of the memories that Cairn returned for a test case's two messages: the one that needs the case's
     * memory (positive), and the one that only seems to (negative).
     */
    private record Outcome(Pair pair, List<String> onPositive, List<String> onNegative) {
        boolean found() {
            return onPositive.contains(pair.key());
        }

        /**
         * Lists the messages that got a memory which they did not need. A message is listed once for each such memory,
         * even if it also got the memory that it needed.
         */
        List<String> needless() {
            Stream<String> beside =
                    onPositive.stream().filter(key -> !key.equals(pair.key())).map(key -> pair.positive());
            return Stream.concat(beside, onNegative.stream().map(key -> pair.negative()))
                    .toList();
        }
    }

    static SurfacingResult measure(CairnClient cairn, ProgressLog progress) {
        List<Outcome> tuning = run(cairn, SurfacingCases.tuning(), progress);
        List<Outcome> aside = run(cairn, SurfacingCases.keptAside(), progress);
        List<Outcome> all = Stream.concat(tuning.stream(), aside.stream()).toList();
        Predicate<Outcome> chinese = outcome -> outcome.pair().isChinese();
        return new SurfacingResult(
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

    private static List<Outcome> run(CairnClient cairn, List<Pair> pairs, ProgressLog progress) {
        pairs.forEach(pair -> cairn.remember(pair.scope(), pair.key(), pair.kind(), pair.memory()));
        return progress.each(
                "surfacing: memories tried",
                pairs,
                pair -> new Outcome(
                        pair, surfaced(cairn, pair, pair.positive()), surfaced(cairn, pair, pair.negative())));
    }

    /** Returns the keys of the memories that Cairn picks for the message without an LLM, even if the server has one. */
    private static List<String> surfaced(CairnClient cairn, Pair pair, String message) {
        return cairn.post("/surface", Map.of("scope", pair.scope(), "message", message, "rules_only", true))
                .path("items")
                .valueStream()
                .map(item -> item.path("id").asText())
                .toList();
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
