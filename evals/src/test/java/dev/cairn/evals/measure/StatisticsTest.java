package dev.cairn.evals.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.measure.Statistics.Latency;
import dev.cairn.evals.report.ProgressLog;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static final List<Double> EVERY_OTHER =
            IntStream.range(0, 400).mapToObj(question -> question % 2.0).toList();

    @Test
    void intervalAgreesWithTheNormalApproximation() {
        Difference lead = Statistics.pairedDifference(EVERY_OTHER, Collections.nCopies(400, 0.0));

        // 1.96 standard errors of a proportion of one half in 400 are 4.9 points.
        assertThat(lead.points()).isEqualTo(50);
        assertThat(lead.low()).isCloseTo(45.1, within(0.4));
        assertThat(lead.high()).isCloseTo(54.9, within(0.4));
    }

    @Test
    void pairingCancelsWhatTheSystemsHaveInCommon() {
        assertThat(Statistics.pairedDifference(EVERY_OTHER, EVERY_OTHER)).isEqualTo(new Difference(0, 0, 0));
    }

    @Test
    void everySubjectIsMeasuredInEveryRoundAndTheWarmUpIsNotKept() {
        InterleavedRounds rounds =
                new InterleavedRounds("rounds", 2, 3, new ProgressLog(new PrintWriter(Writer.nullWriter())));

        assertThat(rounds.run(List.of("a", "b"), (subject, round) -> subject + round))
                .containsExactly(List.of("a0", "a1", "a2"), List.of("b0", "b1", "b2"));
    }

    @Test
    void percentilesAreByNearestRank() {
        List<Double> descending = IntStream.range(0, 20).mapToObj(i -> 20.0 - i).toList();

        assertThat(Latency.of(descending)).isEqualTo(new Latency(20, 10, 19, 20));
    }
}
