package dev.cairn.search.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyserTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    deploying databases  | we deployed the database
                    cafe zurich          | Café in Zürich
                    école                | à l'école
                    Anna                 | Anna’s dog
                    北京                  | 我下个月要去北京出差
                    猫                    | 我养了一只猫叫咪咪
                    redis                | 缓存用Redis实现
                    ＡＢＣ                | abc
                    user by id           | call getUserById first
                    getuserbyid          | call getUserById() first
                    App.java             | at src/main/App.java:42
                    NullPointerException | java.lang.NullPointerException: x
                    ERR_CONN_42          | code=ERR_CONN_42.
                    1.2.3                | pinned to v1.2.3.
                    9fceb02              | commit 9fceb02d0ae598e95dc970b74767f19372d61af8
                    C++                  | written in c++, mostly
                    to be or not to be   | To be, or not to be
                    """)
    void textHoldsEveryTermOfTheQuery(String query, String text) {
        assertThat(TermCounts.distinct(text)).containsAll(queryTerms(query));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Haus         | Wir haben die Häuser verkauft
            Mueller      | Das hat Frau Müller gesagt
            Müller       | Das ist von Herrn Mueller
            Verträge     | Der Vertrag ist unterschrieben
            migrar       | Ya migramos las bases de datos
            cheval       | Nous avons vendu les chevaux
            fattura      | Abbiamo inviato le fatture
            kitap        | Bu kitapları çok sevdim
            база данных  | Мы перенесли базу данных
            елка         | Купили ёлку
            كتب الطالب   | كَتَبَ الطَّالِبُ الدَّرْسَ
            كَتَبَ          | كتب الطالب
            احمد مدرسه   | ذهب أحمد إلى المدرسة
            كتاب         | قرأت الكتـــاب
            שלום         | שָׁלוֹם לכולם
            λογαριασμος  | Οι λογαριασμοί πληρώθηκαν
            किताब         | मैंने किताबें खरीदीं
            """)
    void otherSpellingsAndInflectionsAreFound(String query, String text) {
        Set<String> held = TermCounts.withStems(text).counts().keySet();

        assertThat(QueryTerm.of(query))
                .isNotEmpty()
                .allMatch(term -> term.forms().stream().anyMatch(held::contains));
    }

    @ParameterizedTest
    @ValueSource(strings = {"We sold the houses", "Anna's cat", "MIT license", "缓存用 Redis 实现", "npm run build"})
    void englishAndChineseGetNoOtherStems(String text) {
        assertThat(TermCounts.withStems(text)).isEqualTo(TermCounts.of(text));
    }

    @Test
    void stopWordsOfAnotherLanguageCountLittleOnlyInItsOwnSentences() {
        assertThat(QueryTerm.of("Wo ist die Rechnung?"))
                .filteredOn(term -> term.weight() == 1)
                .extracting(QueryTerm::text)
                .containsExactly("rechnung");
        assertThat(QueryTerm.of("why did the worker die in the war room")).allMatch(term -> term.weight() == 1);
        assertThat(QueryTerm.of("bin packing")).allMatch(term -> term.weight() == 1);
    }

    @ParameterizedTest
    @CsvSource({"v1.2.3, now on v1.2.4", "北京, 我住在南京", "C#, written in C++", "what is the port, what is the name"})
    void lookAlikeSharesNoTerm(String query, String text) {
        assertThat(TermCounts.distinct(text)).doesNotContainAnyElementsOf(queryTerms(query));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORA-00942", "E0502", "ECONNRESET", "max_poll_records", "getUserById", "pom.xml", "40001"})
    void codeIsAnIdentifier(String code) {
        assertThat(QueryTerm.of("why " + code + "?")).anyMatch(QueryTerm::identifier);
    }

    @Test
    void proseHoldsNoIdentifier() {
        assertThat(QueryTerm.of("On the 23rd of May 2023, at 10:30, a well-known 5-year plan, e.g. this and/or that"))
                .noneMatch(QueryTerm::identifier);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "é", "a.", "1.", "a'", "aB1", "𝒳", "𐐷", "-", "f0"})
    void endlessTokenGivesTermsThatPostgresAccepts(String unit) {
        assertThat(Analyser.terms(unit.repeat(20_000)))
                .allMatch(term -> !term.text().isEmpty() && term.text().getBytes(StandardCharsets.UTF_8).length < 2046);
    }

    private static List<String> queryTerms(String query) {
        List<String> terms = QueryTerm.of(query).stream().map(QueryTerm::text).toList();
        assertThat(terms).isNotEmpty();
        return terms;
    }
}
