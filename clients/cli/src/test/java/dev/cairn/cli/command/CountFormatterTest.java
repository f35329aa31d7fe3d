package dev.cairn.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountFormatterTest {
    @ParameterizedTest
    @CsvSource({
        "1, turn, 1 turn",
        "0, turn, 0 turns",
        "2, memory, 2 memories",
        "30, day, 30 days",
        "2, settings, 2 settings"
    })
    void theNounAgreesWithItsNumber(long number, String noun, String expected) {
        assertThat(CountFormatter.of(number, noun)).isEqualTo(expected);
    }
}
