package dev.cairn.search.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ActionRelevanceTest {
    private static final OptionalDouble CLOSE = OptionalDouble.of(0.6);

    @Test
    void actionThatAlreadyFollowsTheMemoryNeedsNoReminder() {
        String memory = "We use Gradle for builds, not Maven.";

        assertThat(ActionRelevance.of("Add a Maven build.", memory, CLOSE)).isGreaterThan(ActionRelevance.STRONG);
        assertThat(ActionRelevance.of("Add a Gradle build.", memory, CLOSE)).isZero();
        assertThat(ActionRelevance.of("Add a build, and don't bring in Maven.", memory, CLOSE))
                .isZero();
        assertThat(ActionRelevance.of("Replace Gradle with Maven.", memory, CLOSE))
                .isGreaterThan(ActionRelevance.STRONG);
        assertThat(ActionRelevance.of("用 Gradle 加一个构建。", "构建用 Gradle，不用 Maven。", CLOSE))
                .isZero();
    }

    @Test
    void withoutAModelOneSharedWordIsNotEnough() {
        String memory = "Never rotate the signing key during business hours.";

        assertThat(ActionRelevance.of("Rotate this image.", memory, OptionalDouble.empty()))
                .isLessThan(ActionRelevance.STRONG);
        assertThat(ActionRelevance.of("Rotate the signing key.", memory, OptionalDouble.empty()))
                .isGreaterThan(ActionRelevance.STRONG);
    }
}
