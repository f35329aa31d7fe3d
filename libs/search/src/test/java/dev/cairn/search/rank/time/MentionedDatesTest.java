package dev.cairn.search.rank.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MentionedDatesTest {
    /** A Wednesday. */
    private static final LocalDate TODAY = LocalDate.of(2025, 6, 18);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            What broke on 2024-03-15?          | 2024-03-15 | 2024-03-15
            the call on 3rd of May, 2023       | 2023-05-03 | 2023-05-03
            as of Sept. 9,2022                 | 2022-09-09 | 2022-09-09
            the trip in October 2023.          | 2023-10-01 | 2023-10-31
            what happened in August            | 2024-08-01 | 2024-08-31
            the outage in mid-March            | 2025-03-01 | 2025-03-31
            the last week of May 2023          | 2023-05-01 | 2023-05-31
            in March last year                 | 2024-03-01 | 2024-03-31
            the summer of 2022                 | 2022-06-01 | 2022-08-31
            revenue in Q2 2024                 | 2024-04-01 | 2024-06-30
            books read in 2021                 | 2021-01-01 | 2021-12-31
            between August 11 and August 15 2023 | 2023-08-11 | 2023-08-15
            from November to February 2024     | 2023-11-01 | 2024-02-29
            changes since April                | 2025-04-01 | 2025-06-18
            Yesterday's deploy                 | 2025-06-17 | 2025-06-17
            the day before yesterday           | 2025-06-16 | 2025-06-16
            three days ago                     | 2025-06-15 | 2025-06-15
            a couple of months ago             | 2025-04-01 | 2025-04-30
            last week                          | 2025-06-09 | 2025-06-15
            last weekend                       | 2025-06-14 | 2025-06-15
            in the past 10 days                | 2025-06-08 | 2025-06-18
            last Friday                        | 2025-06-13 | 2025-06-13
            2024年3月15日出了什么故障            | 2024-03-15 | 2024-03-15
            二〇二三年十二月的计划               | 2023-12-01 | 2023-12-31
            去年五月二十一号                     | 2024-05-21 | 2024-05-21
            在2024-03-15那天                    | 2024-03-15 | 2024-03-15
            去年夏天去了哪里                     | 2024-06-01 | 2024-08-31
            3月到5月的开销                       | 2025-03-01 | 2025-05-31
            前年                                | 2023-01-01 | 2023-12-31
            昨天聊了什么                         | 2025-06-17 | 2025-06-17
            两个月前                            | 2025-04-01 | 2025-04-30
            最近三天                            | 2025-06-15 | 2025-06-18
            上周三的会议                         | 2025-06-11 | 2025-06-11
            上上周                              | 2025-06-02 | 2025-06-08
            上个月                              | 2025-05-01 | 2025-05-31
            Worüber haben wir gestern gesprochen? | 2025-06-17 | 2025-06-17
            gestern | 2025-06-17 | 2025-06-17
            Was geschah am 15. April 2024? | 2024-04-15 | 2024-04-15
            Was war am 15.03.2024 los? | 2024-03-15 | 2024-03-15
            Was haben wir in der letzten Woche gemacht? | 2025-06-09 | 2025-06-15
            Was war vor drei Tagen? | 2025-06-15 | 2025-06-15
            Was haben wir im März entschieden? | 2025-03-01 | 2025-03-31
            Was geschah am Montag? | 2025-06-16 | 2025-06-16
            Was hat sich seit April geändert? | 2025-04-01 | 2025-06-18
            die Kosten von März bis Mai | 2025-03-01 | 2025-05-31
            ¿De qué hablamos ayer? | 2025-06-17 | 2025-06-17
            que hicimos hace 2 dias | 2025-06-16 | 2025-06-16
            ¿Qué pasó el 3 de mayo de 2023? | 2023-05-03 | 2023-05-03
            ¿Qué decidimos el pasado viernes? | 2025-06-13 | 2025-06-13
            el informe del mes pasado | 2025-05-01 | 2025-05-31
            ¿Qué pasó el 03/04/2024? | 2024-04-03 | 2024-04-03
            ¿Qué leímos en 2021? | 2021-01-01 | 2021-12-31
            De quoi avons-nous parlé hier ? | 2025-06-17 | 2025-06-17
            Qu'avons-nous fait avant-hier ? | 2025-06-16 | 2025-06-16
            Qu’a-t-on décidé le 1er mars ? | 2025-03-01 | 2025-03-01
            Qu'avons-nous fait l'année dernière ? | 2024-01-01 | 2024-12-31
            Qu'avons-nous fait lundi ? | 2025-06-16 | 2025-06-16
            la panne d'il y a deux semaines | 2025-06-02 | 2025-06-08
            Cosa abbiamo fatto la scorsa settimana? | 2025-06-09 | 2025-06-15
            O que fizemos ontem? | 2025-06-17 | 2025-06-17
            Wat hebben we gisteren besproken? | 2025-06-17 | 2025-06-17
            Mitä me teimme maaliskuussa ja miksi? | 2025-03-01 | 2025-03-31
            O czym rozmawialiśmy wczoraj? | 2025-06-17 | 2025-06-17
            Dün ne konuştuk? | 2025-06-17 | 2025-06-17
            О чём мы говорили вчера? | 2025-06-17 | 2025-06-17
            Что было 15 марта 2024 года? | 2024-03-15 | 2024-03-15
            Что было 3 мая 2023 г. и почему?|2023-05-03|2023-05-03
            Что мы решили в мае? | 2025-05-01 | 2025-05-31
            итоги за прошлую неделю | 2025-06-09 | 2025-06-15
            Что было неделю назад? | 2025-06-09 | 2025-06-15
            Что мы делали в пятницу? | 2025-06-13 | 2025-06-13
            Про що ми говорили учора? | 2025-06-17 | 2025-06-17
            一昨日は何を話しましたか | 2025-06-16 | 2025-06-16
            先週の月曜日に何を決めた？ | 2025-06-09 | 2025-06-09
            ３ヶ月前の障害 | 2025-03-01 | 2025-03-31
            三日前に何をした？ | 2025-06-15 | 2025-06-15
            2024年3月15日に何がありましたか | 2024-03-15 | 2024-03-15
            어제 무슨 얘기를 했지? | 2025-06-17 | 2025-06-17
            지난 주에 뭐 했어? | 2025-06-09 | 2025-06-15
            2024년 3월 15일에 무슨 일이 있었나요? | 2024-03-15 | 2024-03-15
            3일 전에 한 일 | 2025-06-15 | 2025-06-15
            عن ماذا تحدثنا بالأَمْسِ؟ | 2025-06-17 | 2025-06-17
            ماذا حدث في ١٥ مارس ٢٠٢٤؟ | 2024-03-15 | 2024-03-15
            """)
    void readsThePeriod(String query, LocalDate first, LocalDate last) {
        assertThat(MentionedDates.in(query, TODAY).days()).singleElement().satisfies(days -> {
            assertThat(days.start()).isEqualTo(first);
            assertThat(days.end()).isEqualTo(last.plusDays(1));
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "May I use port 2024?",
                "see backup-2024-03-15.sql",
                "ticket PAY-2023",
                "We deploy on Fridays",
                "is it in the Spring Boot config",
                "2024-13-45",
                "03/04/2024",
                "版本周期是多久",
                "目前天气怎么样",
                "每周五发布",
                "保留三个月",
                "Was ist hier los?",
                "Staat de code hier?",
                "hier",
                "Wir müssen eilen",
                "Non ho mai visto questo errore",
                "¿Qué le dijimos a Julio?",
                "¿Dónde está Santo Domingo?",
                "una clave de 2048 bits",
                "Desplegamos los lunes",
                "Wir deployen jeden Montag",
                "Où est ma config ?",
                "ma config",
                "la mission sur Mars",
                "Was steht in bericht-gestern.txt?",
                "the train to Ayer is late",
                "what is on mars",
                "november release",
                "Что сломалось в среде разработки?",
                "Что сказал Марат?",
                "毎週月曜日にリリースします",
                "3개월 동안 보관",
                "请在3日前提交",
                "3 mars rovers are in the plan"
            })
    void leavesAloneWhatOnlyLooksLikeATime(String query) {
        assertThat(MentionedDates.in(query, TODAY)).isEqualTo(new MentionedDates(List.of(), query, false));
    }

    @Test
    void everyLanguageReadsItsOwnLastWeek() {
        assertThat(TimeWords.ALL).allSatisfy(words -> {
            String query =
                    words.phraseAgo(1, ChronoUnit.WEEKS) + (words.language().equals("ja") ? "は" : "");

            assertThat(MentionedDates.in(query, TODAY).days())
                    .as(query)
                    .contains(DayRange.ago(TODAY, 1, ChronoUnit.WEEKS));
        });
    }

    @Test
    void monthWithoutAYearCoversThatMonthOfEveryYear() {
        DayRange august = MentionedDates.in("in August", TODAY).days().get(0);

        assertThat(august.covers(LocalDate.parse("2019-08-20"))).isTrue();
        assertThat(august.covers(LocalDate.parse("2019-09-01"))).isFalse();
    }
}
