package dev.cairn.evals.measure;

import dev.cairn.evals.report.ProgressLog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures several subjects in each round, in a shuffled order, so that a busy moment of the machine slows all alike.
 *
 * @param warmUp rounds that come first, have negative numbers and are not kept
 */
public record Rounds(String what, int warmUp, int count, ProgressLog progress) {
    /** Fixed, so that two runs ask in the same order. */
    private static final long SEED = 1;

    /** For each subject, what {@code measure} gave for it and each round's number. */
    public <S, R> List<List<R>> run(List<S> subjects, BiFunction<S, Integer, R> measure) {
        List<List<R>> results =
                Stream.<List<R>>generate(ArrayList::new).limit(subjects.size()).toList();
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, subjects.size()).boxed().toList());
        Random random = new Random(SEED);
        for (int round = -warmUp; round < count; round++) {
            Collections.shuffle(order, random);
            for (int subject : order) {
                R result = measure.apply(subjects.get(subject), round);
                if (round >= 0) {
                    results.get(subject).add(result);
                }
            }
            progress.step(what, warmUp + round + 1, warmUp + count);
        }
        return results;
    }
}
