package dev.cairn.domain.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Span;
import dev.cairn.core.erasure.HashedPhraseMatcher;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.RemovedRanges;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhraseMatcherTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Blue Heron   | A BLUE heron, a blue-heron, a blue_heron. | A [erased], a [erased], a [erased].
            straße       | Die STRASSE und die STRAẞE                | Die [erased] und die [erased]
            istanbul     | İSTANBUL is large                         | [erased] is large
            οδός         | Η ΟΔΌΣ εδώ                                | Η [erased] εδώ
            zq7marker    | ＺＱ７ＭＡＲＫＥＲ and xzq7markers          | [erased] and x[erased]s
            Anna         | Anna's trip to Savannah                   | [erased]'s trip to Savannah
            4711         | PIN 4711, order 147112                    | PIN [erased], order 147112
            北京          | 我住在北京市                                | 我住在[erased]市
            bob          | 我和Bob吃饭                                | 我和[erased]吃饭
            a.c* (x)     | abc (x) and a.c* (x)                      | abc (x) and [erased]
            100%_off     | 100% off or 100 off                       | [erased] or 100 off
            erased       | [erased] was erased                       | [erased] was [erased]
            राम           | राम आया, आराम, रामायण                       | [erased] आया, आराम, रामायण
            Anna         | "out":"x\\nAnna\\tleft"                    | "out":"x\\n[erased]\\tleft"
            Jürgen Groß  | {J\\u00fcrgen\\r\\nGro\\u00df}             | {[erased]}
            nancy        | C:\\temp\\nancy\\x                          | C:\\temp\\[erased]\\x
            Grey Owl     | GreyOwl, greyowl, myGreyOwlConfig, GREYOWL | [erased], [erased], my[erased]Config, [erased]
            GreyOwl      | Grey Owl, grey_owl, greyowl               | [erased], [erased], [erased]
            Tan Fox      | TanFox, myTanFox2, SultanFoxtrot          | [erased], my[erased]2, SultanFoxtrot
            TanFox       | tan fox, tanfox, aTanFoxURL               | [erased], [erased], a[erased]URL
            Big Grey Owl | Big GreyOwl, BigGrey_owl                  | [erased], [erased]
            ui kit       | myUIKitView                               | my[erased]View
            Route 66     | route66, route666                         | [erased], route666
            Bank of Mars | BankOfMars                                | [erased]
            Old Man of Hoy Ltd | oldmanofhoyltd                      | [erased]
            Рыжий Лис    | РыжийЛис, рыжийлис                        | [erased], [erased]
            张 伟         | 张伟来了                                   | [erased]来了
            Tan Fox      | "x\\nTanFox"                              | "x\\n[erased]"
            the rapist   | the therapist, TheRapist                  | the therapist, [erased]
            a part       | a part, apart, apartment                  | [erased], apart, apartment
            car pet      | carpet                                    | carpet
            WeWork       | we work at WeWork                         | we work at [erased]
            Java         | Java and JavaScript                       | [erased] and JavaScript
            Apt 4        | Apt 4 or Apt 4B                           | [erased] or Apt 4B
            key 🔑 one   | 🔑 KEY 🔑 ONE 🔑                          | 🔑 [erased] 🔑
            """)
    void findsAPhraseInAnyFormAndNothingElse(String phrase, String text, String masked) {
        assertThat(phrases(phrase).mask(text)).isEqualTo(masked);
        assertThat(phrases(phrase).occurIn(masked)).isFalse();
        assertThat(hashed(phrase).find(text).applyTo(text)).isEqualTo(masked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a part  | aPart, apart              | [erased], apart
            greyowl | GreyOwl, grey owl         | [erased], grey owl
            TanFox  | myTanFoxConfig, tanfoxes  | my[erased]Config, tanfoxes
            """)
    void aReplayErasesWhatThePhraseDid(String phrase, String text, String masked) {
        Set<String> found = hashed(phrase).find(text).all().stream()
                .map(cut -> cut.of(text))
                .collect(Collectors.toSet());

        assertThat(PhraseMatcher.of(ReplayErasureHandler.spellings(hashed(phrase), found))
                        .mask(text))
                .isEqualTo(masked);
    }

    @Test
    void lineBreaksInvisibleCharactersAndDecomposedAccentsHideNothing() {
        assertThat(phrases("café noir").mask("un CAFE\u0301\r\n\r\n  no\u200Bir!"))
                .isEqualTo("un [erased]!");
    }

    @Test
    void aTextThatFoldsToManyTimesItsLengthIsCutAtTheRightPlace() {
        String ligatures = "\uFDFA".repeat(3);

        assertThat(phrases("office 7").mask(ligatures + " 𝐎\uFB03ce\u2014\u2003⑦ is shut"))
                .isEqualTo(ligatures + " [erased] is shut");
    }

    @Test
    void phraseThatWouldBeEverywhereIsNotUsable() {
        assertThat(List.of("", " ", "ab", "--- ...", "京", "a [erased] b")).noneMatch(PhraseMatcher::isUsable);
    }

    @Test
    void spansStillQuoteTheirWordsAfterTheCuts() {
        String text = "Code abc. I like tea. Code is a very long secret thing. I play chess.";
        RemovedRanges cuts = phrases("abc", "very long secret", "secret thing").find(text);
        String after = cuts.applyTo(text);

        assertThat(after).isEqualTo("Code [erased]. I like tea. Code is a [erased]. I play chess.");
        assertThat(cuts.moved(span(text, "I like tea.")).orElseThrow().of(after))
                .isEqualTo("I like tea.");
        assertThat(cuts.moved(span(text, "I play chess.")).orElseThrow().of(after))
                .isEqualTo("I play chess.");
        assertThat(cuts.moved(span(text, "is a very")).orElseThrow().of(after)).isEqualTo("is a [erased]");
        assertThat(cuts.moved(span(text, "thing. I play")).orElseThrow().of(after))
                .isEqualTo("[erased]. I play");
        assertThat(cuts.moved(span(text, "long secret"))).isEmpty();
    }

    @Test
    void storedJsonKeepsItsShapeLabelsAndTimes() {
        JsonNode state = json("""
                {"goal": "the goal is pending", "at": "2026-01-02T03:04:05Z", "version": 2026,
                 "todos": [{"content": "pending", "status": "pending"}],
                 "variables": {"goal": 2026, "status": "pending"}}""");

        assertThat(new JsonPhraseMasker(phrases("goal", "pending", "2026")).apply("state", state))
                .isEqualTo(json("""
                {"goal": "the [erased] is [erased]", "at": "2026-01-02T03:04:05Z", "version": 2026,
                 "todos": [{"content": "[erased]", "status": "pending"}],
                 "variables": {"[erased]": "[erased]", "status": "[erased]"}}"""));
    }

    private static HashedPhraseMatcher hashed(String phrase) {
        KeyedHash key = new KeyedHash(new byte[] {1});
        return new HashedPhraseMatcher(key, List.of(HashedPhraseMatcher.hash(key, phrases(phrase))));
    }

    private static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }

    private static Span span(String text, String words) {
        return new Span(1, text.indexOf(words), text.indexOf(words) + words.length());
    }

    private static PhraseMatcher phrases(String... phrases) {
        return PhraseMatcher.of(List.of(phrases));
    }
}
