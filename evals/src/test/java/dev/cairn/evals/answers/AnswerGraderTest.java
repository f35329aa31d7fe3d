package dev.cairn.evals.answers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.answers.AnswerGrader.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerGraderTest {
    @ParameterizedTest
    @CsvSource({
        "RIGHT, RIGHT",
        "**Wrong.**, WRONG",
        "<think>It looks right to me but the year differs.</think>WRONG, WRONG",
        "That is not right, UNREADABLE",
        "'', UNREADABLE"
    })
    void onlyAWordOnItsOwnIsAVerdict(String reply, Verdict expected) {
        assertThat(AnswerGrader.verdict(reply)).isEqualTo(expected);
    }
}
