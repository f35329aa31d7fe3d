package dev.cairn.evals.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.data.DataSet.Probe;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import dev.cairn.evals.data.LabelledQuestion;
import dev.cairn.evals.measure.SearchSystem.Hit;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class EvidenceRecallTest {
    private static final Probe PROBE = new Probe(
            LabelledConversation.of(
                    "two-turns",
                    List.of(new Session(
                            "only",
                            Instant.EPOCH,
                            List.of(
                                    new Turn("short", "user", null, "s".repeat(100)),
                                    new Turn("long", "assistant", null, "l".repeat(2000))))),
                    List.of()),
            new LabelledQuestion("Both?", "any", List.of("short", "long"), ""));

    @Test
    void shortTurnCountsOnceNineTenthsAreShown() {
        assertThat(recall(1000, new Hit("short", "s".repeat(89)))).isZero();
        assertThat(recall(1000, new Hit("short", "s".repeat(90)))).isEqualTo(0.5);
    }

    @Test
    void piecesOfALongTurnAddUpButARepeatDoesNot() {
        Hit first = new Hit("long", "a".repeat(150));

        assertThat(recall(1000, first, first)).isZero();
        assertThat(recall(1000, first, new Hit("long", "b".repeat(150)))).isEqualTo(0.5);
    }

    @Test
    void everyHitSpendsBudgetAndTheWalkStopsAtTheFirstThatPassesIt() {
        Hit memory = new Hit(null, "m".repeat(200));
        Hit longTurn = new Hit("long", "l".repeat(300));
        Hit shortTurn = new Hit("short", "s".repeat(100));

        assertThat(recall(600, memory, longTurn, shortTurn)).isEqualTo(1);
        assertThat(recall(499, memory, longTurn, shortTurn)).isZero();
    }

    @Test
    void blockCreditsATurnByItsLongerSentences() {
        Turn turn = new Turn("gold", "user", null, "Hi! We moved the queue to A & B. It runs on Thursdays only.");
        Probe probe = new Probe(
                LabelledConversation.of(
                        "one-turn", List.of(new Session("only", Instant.EPOCH, List.of(turn))), List.of()),
                new LabelledQuestion("Where?", "any", List.of("gold"), ""));

        assertThat(EvidenceRecall.inBlock(probe, "Hi! We moved the queue to A &amp; B."))
                .isZero();
        assertThat(EvidenceRecall.inBlock(probe, "It runs on\nThursdays only. We moved the queue to A &amp; B."))
                .isEqualTo(1);
    }

    private static double recall(int budget, Hit... hits) {
        return EvidenceRecall.of(PROBE, List.of(hits), budget);
    }
}
