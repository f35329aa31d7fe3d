package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Searches in languages that the test model does not know, so that only dates and words can find anything. */
@BlackBox
class LanguagesIT {
    private static final String NOW = "2025-03-05T12:00:00Z";

    @Test
    void aQuestionByDateReturnsThatDayAlone(User ann) {
        say(ann, "2025-02-20", "Der Termin beim Zahnarzt ist am 3. März.");
        say(ann, "2025-03-04", "The pelican report is ready.");
        say(ann, "2025-03-05", "The walrus report is late.");

        assertThat(List.of(
                        "Worüber haben wir gestern gesprochen?",
                        "¿De qué hablamos ayer?",
                        "Qu'avons-nous fait le 4 mars ?",
                        "Что мы обсуждали во вторник?",
                        "昨日は何について話しましたか？",
                        "어제 무슨 얘기를 했지?"))
                .allSatisfy(question -> assertThat(ann.found("global", question, "as_of", NOW))
                        .as(question)
                        .containsExactly("The pelican report is ready."));
        assertThat(ann.found("global", "Termin am 3. März", "as_of", NOW))
                .containsExactly("Der Termin beim Zahnarzt ist am 3. März.");
    }

    @Test
    void keywordsFindOtherInflectionsAndSpellings(User ann) {
        Map<String, String> texts = Map.of(
                "Haus", "Wir haben die Häuser verkauft.",
                "migrar", "Ya migramos las bases de datos.",
                "договор", "Юрист прочитал договоры.",
                "طالب", "كَتَبَ الطَّالِبُ الدَّرْسَ");
        texts.values().forEach(text -> say(ann, "2025-03-04", text));

        texts.forEach((query, text) -> assertThat(ann.found("global", query, "legs", List.of("lexical")))
                .containsExactly(text));
    }

    @Test
    void aWordAndItsStemCountOnce(User ann) {
        say(ann, "2025-03-04", "Wir haben die Häuser verkauft.");
        say(ann, "2025-03-04", "Wir haben das Haus verkauft.");

        assertThat(ann
                        .search("global", "Haus", "legs", List.of("lexical"), "explain", true)
                        .at("hits")
                        .findValuesAsText("bm25")
                        .stream()
                        .distinct())
                .hasSize(1);
    }

    private static void say(User user, String day, String text) {
        user.converse("global", "s" + text.hashCode(), Body.userTurn(text).put("at", day + "T09:00:00Z"));
    }
}
