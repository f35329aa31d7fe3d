package dev.cairn.evals.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cairn.evals.measure.Statistics.Difference;
import dev.cairn.evals.measure.Statistics.Latency;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static final double[] EVERY_OTHER =
            IntStream.range(0, 400).mapToDouble(question -> question % 2).toArray();

    @Test
    void intervalAgreesWithTheNormalApproximation() {
        Difference lead = Statistics.pairedDifference(EVERY_OTHER, new double[400]);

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
    void percentilesAreByNearestRank() {
        double[] descending = IntStream.range(0, 20).mapToDouble(i -> 20 - i).toArray();

        assertThat(Latency.of(descending)).isEqualTo(new Latency(10, 19));
    }
}
