package dev.cairn.domain.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhraseVariantFinderTest {
    @ParameterizedTest
    @CsvSource({
        "Анна, Анне",
        "Анна, Анной",
        "Оля, Олю",
        "Иван Петров, Ивану Петрову",
        "Павел, Павла",
        "Сергей, Сергеем",
        "Наталья, Натальей",
        "Νίκος, Νίκου",
        "Marek, Markowi",
        "Agnieszka, Agnieszce",
        "Kasia, Kasi",
        "Ahmet, Ahmetten",
        "Müller, Muller",
        "Anna, Annas",
        "the rapist, therapist",
        "a part, apart",
        "WeWork, we work",
        "greyowl, Grey Owl",
        "Tan Fox, tanfox",
        "Tan Fox, tan.fox",
        "Tan Fox, TanFoxes",
        "Big Grey Owl, big greyowl",
        "أحمد, ولأحمد",
        "ليلى, بليلى",
        "فاطمة, فاطمتي",
        "דוד, לדוד",
        "Virtanen, Virtaselle",
        "Jonas, Jonui",
        "Γιώργος, Γιώργε",
        "राम, रामने"
    })
    void otherFormIsFound(String phrase, String form) {
        String text = "1 " + form + ", 2";

        assertThat(new PhraseVariantFinder(List.of(phrase)).find(text).all())
                .extracting(cut -> cut.of(text))
                .containsExactly(form);
    }

    @ParameterizedTest
    @CsvSource({
        "Anna, Anna",
        "Anna, Savannah",
        "Anna, annual",
        "Grey Owl, myGreyOwlConfig",
        "a part, apartment",
        "Java, JavaScript",
        "Mark, March",
        "Blue Heron, Herons nest by the blue lake",
        "plover-9931, plover-9932",
        "Иван Петров, Ивану Сидорову",
        "أحمد, محمد",
        "Nightjar, nightly"
    })
    void thePhraseItselfAndOtherWordsAreNot(String phrase, String text) {
        assertThat(new PhraseVariantFinder(List.of(phrase)).find(text).all()).isEmpty();
    }
}
