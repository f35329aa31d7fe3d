package dev.cairn.search.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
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
        assertThat(TermCounts.of(text).counts().keySet()).containsAll(queryTerms(query));
    }

    @ParameterizedTest
    @CsvSource({"v1.2.3, now on v1.2.4", "北京, 我住在南京", "C#, written in C++", "what is the port, what is the name"})
    void lookAlikeSharesNoTerm(String query, String text) {
        assertThat(TermCounts.of(text).counts().keySet()).doesNotContainAnyElementsOf(queryTerms(query));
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
