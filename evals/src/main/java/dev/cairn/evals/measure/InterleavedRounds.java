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
 * Measures several subjects (the things being compared, such as servers or builds) in repeated rounds. Their order is
 * shuffled in each round, so that temporary load on the machine affects all of them equally.
 *
 * @param what the label to show in progress messages
 * @param warmUp the number of initial rounds, which have negative numbers and whose results are discarded
 */
public record InterleavedRounds(String what, int warmUp, int count, ProgressLog progress) {
    /** The seed is fixed, so that every run uses the same order. */
    private static final long SEED = 1;

    /** Calls {@code measure} with each subject and round number, and returns one list of results for each subject. */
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
