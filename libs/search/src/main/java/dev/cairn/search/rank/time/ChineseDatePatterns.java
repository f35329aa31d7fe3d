package dev.cairn.search.rank.time;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The patterns for dates and periods in Chinese, the most exact first. */
final class ChineseDatePatterns {
    private static final String DIGITS = "〇一二三四五六七八九";
    private static final String YEAR = "((?:19|20)\\d\\d|二[〇零][〇零一二三四五六七八九]{2}|今|去|前) ?年 ?";
    private static final String NUMBER = "(?<![\\d.])(\\d{1,3}|[一二两三四五六七八九十]{1,3}|几) ?";
    private static final String WEEK = "(?:周|星期|礼拜)";
    private static final String UNIT = "个?(天|" + WEEK + "|月|年)";

    /**
     * Matches "the one before last" (上上), "last" (上) or "this" (这, 本) before a unit of time. It skips 上 and 本 at the
     * end of another word, such as 线上 (online) or 版本 (version).
     */
    private static final String BACK = "(上上|(?<![线网晚早马以加])上|这|(?<![版成基文脚样])本)个?";

    static final List<TimePhrase> PHRASES = List.of(
            TimePhrase.of(
                    "(?:" + YEAR + ")?" + NUMBER + "月份? ?(?:" + NUMBER + "[日号])?",
                    (m, today) ->
                            DayRange.ofDate(year(m.group(1), today), number(m.group(2)), number(m.group(3)), today)),
            TimePhrase.of(
                    "(?:" + YEAR + ")?的?([春夏秋冬])[天季]",
                    (m, today) ->
                            DayRange.threeMonths(year(m.group(1), today), 3 * ("春夏秋冬".indexOf(m.group(2)) + 1), today)),
            TimePhrase.of(
                    "(?:" + YEAR + ")?第([一二三四1-4])季度",
                    (m, today) -> DayRange.threeMonths(year(m.group(1), today), 3 * number(m.group(2)) - 2, today)),
            TimePhrase.of(
                    "(?<![目当之以提\\d])" + YEAR,
                    (m, today) -> DayRange.containing(LocalDate.of(year(m.group(1), today), 1, 1), YEARS)),
            TimePhrase.of(
                    "(?:最近|过去|近|前)的? ?" + NUMBER + UNIT,
                    (m, today) -> DayRange.past(today, number(m.group(1)), unit(m.group(2)))),
            TimePhrase.of(
                    NUMBER + UNIT + "[之以]?前", (m, today) -> DayRange.ago(today, number(m.group(1)), unit(m.group(2)))),
            TimePhrase.of("(?<![目当之以提])前天", (m, today) -> DayRange.ago(today, 2, DAYS)),
            TimePhrase.of("昨[天日晚]", (m, today) -> DayRange.ago(today, 1, DAYS)),
            TimePhrase.of("今[天日早晚]", (m, today) -> DayRange.ago(today, 0, DAYS)),
            TimePhrase.of("上个?周末", (m, today) -> DayRange.lastWeekend(today)),
            TimePhrase.of(
                    BACK + WEEK + "([一二三四五六日天])(?![起共直些])",
                    (m, today) -> DayRange.containing(today.minusWeeks(back(m)).with(weekday(m.group(2))), DAYS)),
            TimePhrase.of(BACK + WEEK + "(?!期)", (m, today) -> DayRange.ago(today, back(m), WEEKS)),
            TimePhrase.of(BACK + "月", (m, today) -> DayRange.ago(today, back(m), MONTHS)),
            TimePhrase.of(
                    "(?<![每下个])" + WEEK + "([一二三四五六日])", (m, today) -> DayRange.latest(today, weekday(m.group(1)))));

    private ChineseDatePatterns() {}

    private static int back(Matcher match) {
        return match.group(1).startsWith("上") ? match.group(1).length() : 0;
    }

    private static DayOfWeek weekday(String name) {
        return "日天".contains(name) ? DayOfWeek.SUNDAY : DayOfWeek.of(number(name));
    }

    private static ChronoUnit unit(String name) {
        return switch (name) {
            case "天" -> DAYS;
            case "月" -> MONTHS;
            case "年" -> YEARS;
            default -> WEEKS;
        };
    }

    private static int year(@Nullable String name, LocalDate today) {
        return name != null && name.length() == 1 ? today.getYear() - "今去前".indexOf(name) : number(name);
    }

    /** Parses a number such as 25, 二十五 or 二〇二五. Returns 0 for null. */
    private static int number(@Nullable String written) {
        if (written == null) {
            return 0;
        }
        String text = written.replace('两', '二').replace('几', '三').replace('零', '〇');
        int ten = text.indexOf('十');
        if (ten >= 0) {
            return 10 * Math.max(1, number(text.substring(0, ten))) + number(text.substring(ten + 1));
        }
        return text.chars().reduce(0, (value, c) -> 10 * value + (Character.isDigit(c) ? c - '0' : DIGITS.indexOf(c)));
    }
}
