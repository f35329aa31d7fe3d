package dev.cairn.search.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class EchoTest {
    private static final String SAID = "We keep invoices in PostgreSQL, because refunds need transactions.";
    private static final OptionalDouble CLOSE = OptionalDouble.of(0.9);

    @Test
    void turnThatOnlyAsksOrRepeatsTheMessageIsNotOffered() {
        assertThat(Echo.strength("Where do invoices go?", SAID, CLOSE)).isPositive();
        assertThat(Echo.strength("Where do invoices go?", "Which database holds the invoices?", CLOSE))
                .isZero();
        assertThat(Echo.strength(SAID, SAID, CLOSE)).isZero();
        assertThat(Echo.hasSubject("Please continue.")).isFalse();
    }

    @Test
    void middlingSimilarityNeedsWordsInCommon() {
        assertThat(Echo.strength("Move invoices and refunds to MongoDB.", SAID, OptionalDouble.of(0.4)))
                .isPositive();
        assertThat(Echo.strength("Upgrade the billing database.", SAID, OptionalDouble.of(0.5)))
                .isZero();
    }

    @Test
    void withNoKnownModelThreeWordsMustMatch() {
        assertThat(Echo.strength("Move invoices and refunds off PostgreSQL.", SAID, OptionalDouble.empty()))
                .isPositive();
        assertThat(Echo.strength("Print invoices and refunds.", SAID, OptionalDouble.empty()))
                .isZero();
    }
}
