package dev.cairn.search.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnWordsTest {
    private static final String MORE = " and so on".repeat(10);

    @ParameterizedTest
    @ValueSource(strings = {"see\n```\nTHEIRS", "see\n> THEIRS", "see\nFrom: THEIRS", "see:\n\nTHEIRS", "see：“THEIRS"})
    void pastedTextIsNotTheUsers(String start) {
        String turn = start + MORE;
        assertThat(turn.substring(0, OwnWords.end(turn))).startsWith("see").doesNotContain("THEIRS");
    }

    @Test
    void listAfterAColonIsTheUsers() {
        String turn = "two rules:\n- no mocks\n- no floats" + MORE;
        assertThat(OwnWords.end(turn)).isEqualTo(turn.length());
    }
}
