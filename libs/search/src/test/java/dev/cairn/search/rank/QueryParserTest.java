package dev.cairn.search.rank;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryParserTest {
    private static final Set<String> SPEAKERS = Set.of("Will", "Ana", "Ana Lopez", "小王", "user", "R2 (bot)");

    @Test
    void speakersAreKeptForTheLexicalLegAndLeftOutOfTheEmbedding() {
        QueryPlan plan = plan("What did Will bake for Ana Lopez's party?");

        assertThat(plan.speakers()).containsExactly("Will", "Ana Lopez");
        assertThat(QueryParser.denseText(plan.original(), SPEAKERS)).isEqualTo("What did bake for party?");
        assertThat(plan.lexicalText()).contains("Will", "Ana Lopez");
    }

    @Test
    void namesAreFoundInChineseInLowerCaseAndWithPunctuation() {
        assertThat(plan("小王和Ana去了哪里").speakers()).containsExactly("小王", "Ana");
        assertThat(plan("where does ana live").speakers()).containsExactly("Ana");
        assertThat(plan("Is R2 (bot) down?").speakers()).containsExactly("R2 (bot)");
    }

    @Test
    void wordsThatOnlyResembleANameAreNotOne() {
        assertThat(plan("Analysis will show which user logs in").speakers()).isEmpty();
    }

    @Test
    void wordsOfAskingAreNotSearchedForUnlessTheyAreAllThereIs() {
        assertThat(plan("Remind me what we said about content-type").lexicalText())
                .doesNotContain("Remind", "said")
                .contains("content-type");
        assertThat(plan("chat summary").lexicalText()).isEqualTo("chat summary");
        assertThat(QueryParser.denseText("Ana", SPEAKERS)).isEqualTo("Ana");
    }

    @Test
    void programmersWordsAreSearchedFor() {
        assertThat(plan("sort by a different type").lexicalText()).isEqualTo("sort by a different type");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "¿De qué hablamos ayer?",
                "Worüber haben wir gestern gesprochen?",
                "Qu'avons-nous fait hier ?",
                "Что мы обсуждали вчера?",
                "昨日は何について話しましたか？",
                "어제 우리 무슨 얘기 했지?",
                "Was haben wir am 1969-12-31 gemacht?"
            })
    void aShortQuestionByDateAsksForAllThatWasSaidThen(String question) {
        assertThat(plan(question).forPrompt().hasCue(QueryPlan.WordingCue.TIME_ONLY))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Deploye das heute",
                "Wie ist das Wetter heute?",
                "Lösch die von gestern",
                "¿Por qué falló ayer la migración de facturas?",
                "Why did Redis fail yesterday?"
            })
    void otherPromptsWithADateDoNot(String prompt) {
        assertThat(plan(prompt).forPrompt().hasCue(QueryPlan.WordingCue.TIME_ONLY))
                .isFalse();
    }

    private static QueryPlan plan(String query) {
        return QueryParser.plan(query, SPEAKERS, Instant.EPOCH.atZone(ZoneOffset.UTC));
    }
}
