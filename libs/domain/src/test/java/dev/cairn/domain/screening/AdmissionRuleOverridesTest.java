package dev.cairn.domain.screening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionRuleOverridesTest {
    private static final AdmissionRuleOverrides SPACE =
            new AdmissionRuleOverrides(0.7, 20, 500, List.of("salary"), "No names.");

    @Test
    void projectCannotLoosenWhatItsSpaceStates() {
        assertThat(new AdmissionRuleOverrides(0.1, 1, 9_000, List.of(), "").within(SPACE, AdmissionRules.DEFAULT))
                .isEqualTo(SPACE.over(AdmissionRules.DEFAULT));
        assertThat(new AdmissionRuleOverrides(null, 900, null, null, null)
                        .within(SPACE, AdmissionRules.DEFAULT)
                        .maxLength())
                .isEqualTo(500);
        assertThat(new AdmissionRuleOverrides(null, 1, 5, null, null)
                        .within(SPACE, AdmissionRules.DEFAULT)
                        .minLength())
                .isEqualTo(20);
    }

    @Test
    void projectAddsToItsSpacesRules() {
        assertThat(new AdmissionRuleOverrides(0.9, 30, 100, List.of("lunch"), "No dates.")
                        .within(SPACE, AdmissionRules.DEFAULT))
                .isEqualTo(new AdmissionRules(0.9, 30, 100, List.of("salary", "lunch"), "No names.\nNo dates."));
    }

    @Test
    void projectSetsFreelyWhatItsSpaceLeavesOpen() {
        assertThat(new AdmissionRuleOverrides(0.1, 3, null, null, null)
                        .within(AdmissionRuleOverrides.NONE, AdmissionRules.DEFAULT))
                .isEqualTo(new AdmissionRules(0.1, 3, 20_000, List.of(), ""));
    }

    @Test
    void eachLevelHasItsOwnAllowanceOfWords() {
        assertThat(words(200).within(SPACE, AdmissionRules.DEFAULT).ignoreWords())
                .hasSize(201);
        assertThatThrownBy(() -> words(201).within(SPACE, AdmissionRules.DEFAULT))
                .hasMessageContaining("at most 200");
    }

    private static AdmissionRuleOverrides words(int count) {
        return new AdmissionRuleOverrides(
                null,
                null,
                null,
                IntStream.range(0, count).mapToObj(n -> "word" + n).toList(),
                null);
    }
}
