package dev.cairn.search.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class SameSubjectTest {
    private static final String SAID = "We keep invoices in PostgreSQL, because refunds need transactions.";
    private static final OptionalDouble CLOSE = OptionalDouble.of(0.9);

    @Test
    void turnThatOnlyAsksOrRepeatsTheMessageIsNotOffered() {
        assertThat(SameSubject.strength("Where do invoices go?", SAID, CLOSE)).isPositive();
        assertThat(SameSubject.strength("Where do invoices go?", "Which database holds the invoices?", CLOSE))
                .isZero();
        assertThat(SameSubject.strength(SAID, SAID, CLOSE)).isZero();
        assertThat(SameSubject.hasSubject("Please continue.")).isFalse();
    }

    @Test
    void middlingSimilarityNeedsWordsInCommon() {
        assertThat(SameSubject.strength("Move invoices and refunds to MongoDB.", SAID, OptionalDouble.of(0.4)))
                .isPositive();
        assertThat(SameSubject.strength("Upgrade the billing database.", SAID, OptionalDouble.of(0.5)))
                .isZero();
    }

    @Test
    void withNoKnownModelThreeWordsMustMatch() {
        assertThat(SameSubject.strength("Move invoices and refunds off PostgreSQL.", SAID, OptionalDouble.empty()))
                .isPositive();
        assertThat(SameSubject.strength("Print invoices and refunds.", SAID, OptionalDouble.empty()))
                .isZero();
    }
}
