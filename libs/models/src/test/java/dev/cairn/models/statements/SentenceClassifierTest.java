package dev.cairn.models.statements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.text.BundledFiles;
import java.util.List;
import org.junit.jupiter.api.Test;

class SentenceClassifierTest {
    @Test
    void theWeightsAreWhatTheTrainerMakesOfTheSentences() {
        String sentences = BundledFiles.text(SentenceClassifierTest.class, "sentences.tsv");

        String trained = StatementTrainer.table(StatementTrainer.fit(StatementTrainer.examples(sentences)));

        assertThat(trained.lines().toList())
                .isEqualTo(BundledFiles.text(SentenceClassifier.class, "weights.tsv")
                        .lines()
                        .toList());
    }

    @Test
    void aRuleIsWorthKeepingAndARequestIsNot() {
        assertThat(List.of("oh and we never put tokens in query strings", "以后日志里一律不许打印邮箱"))
                .allMatch(sentence -> SentenceClassifier.score(sentence).worth() > 1);
        assertThat(List.of("can you make the header a bit smaller", "帮我看下这个页面为啥打不开"))
                .allMatch(sentence -> SentenceClassifier.score(sentence).worth() < 0);
    }
}
