package dev.cairn.search.rank.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NamedTimesTest {
    /** A Wednesday. */
    private static final LocalDate TODAY = LocalDate.of(2025, 6, 18);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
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
            """)
    void readsThePeriod(String query, LocalDate first, LocalDate last) {
        assertThat(NamedTimes.in(query, TODAY).days()).singleElement().satisfies(days -> {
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
                "保留三个月"
            })
    void leavesAloneWhatOnlyLooksLikeATime(String query) {
        assertThat(NamedTimes.in(query, TODAY)).isEqualTo(new NamedTimes(List.of(), query));
    }

    @Test
    void monthWithoutAYearCoversThatMonthOfEveryYear() {
        Days august = NamedTimes.in("in August", TODAY).days().get(0);

        assertThat(august.covers(LocalDate.parse("2019-08-20"))).isTrue();
        assertThat(august.covers(LocalDate.parse("2019-09-01"))).isFalse();
    }
}
