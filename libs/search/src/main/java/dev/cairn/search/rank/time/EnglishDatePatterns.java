package dev.cairn.search.rank.time;

import static dev.cairn.search.rank.time.TimePhrase.digits;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.YEARS;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The patterns for dates and periods in English, the most exact first. A form such as 03/04/2024 is ambiguous, and is
 * ignored.
 */
final class EnglishDatePatterns {
    private static final TimeWords WORDS = TimeWords.ENGLISH;
    private static final List<String> MONTHS =
            WORDS.months().stream().map(names -> names.get(0)).toList();
    private static final Map<String, Integer> SEASON_STARTS =
            Map.of("spring", 3, "summer", 6, "autumn", 9, "fall", 9, "winter", 12);

    /** Matches a month's name, in full or as three letters. */
    private static final String MONTH = MONTHS.stream()
            .map(name -> name + "|" + name.substring(0, 3))
            .collect(Collectors.joining("|", "(", "|sept)\\b\\.?"));

    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?\\b";
    private static final String YEAR = "((?:19|20)\\d\\d)";
    private static final String AND_YEAR = "(?:,? ?(?:of )?" + YEAR + ")";
    private static final String SEASON = "(spring|summer|autumn|fall|winter)";
    private static final String COUNT = "(\\d{1,3}|(?:a )?couple of|(?:a )?few|a|"
            + String.join("|", WORDS.numbers().keySet()) + ")";
    private static final String UNIT = "(day|week|month|year)s?";

    /** Requires a preposition first, because "may" and "2048" by themselves are seldom times. */
    private static final String AFTER_PREPOSITION =
            "(?<=\\b(?:in|of|during|since|from|between|and|to|until|last|this|early|late|mid)[ -])";

    static final List<TimePhrase> PHRASES = List.of(
            phrase(
                    YEAR + "[-/](\\d\\d?)[-/](\\d\\d?)(?:T[\\d:]{2,8}Z?)?",
                    (m, today) -> DayRange.ofDate(digits(m, 1), digits(m, 2), digits(m, 3), today)),
            phrase(
                    DAY + " (?:of )?" + MONTH + AND_YEAR + "?",
                    (m, today) -> DayRange.ofDate(digits(m, 3), month(m, 2), digits(m, 1), today)),
            phrase(
                    MONTH + " " + DAY + AND_YEAR + "?",
                    (m, today) -> DayRange.ofDate(digits(m, 3), month(m, 1), digits(m, 2), today)),
            phrase(MONTH + AND_YEAR, (m, today) -> DayRange.ofDate(digits(m, 2), month(m, 1), 0, today)),
            phrase(
                    MONTH + ",? (?:of )?last year",
                    (m, today) -> DayRange.ofDate(today.getYear() - 1, month(m, 1), 0, today)),
            phrase(AFTER_PREPOSITION + MONTH, (m, today) -> DayRange.ofDate(0, month(m, 1), 0, today)),
            phrase(YEAR + "-(\\d\\d)", (m, today) -> DayRange.ofDate(digits(m, 1), digits(m, 2), 0, today)),
            phrase(
                    "q([1-4])" + AND_YEAR,
                    (m, today) -> DayRange.threeMonths(digits(m, 2), 3 * digits(m, 1) - 2, today)),
            phrase(SEASON + AND_YEAR, (m, today) -> DayRange.threeMonths(digits(m, 2), season(m), today)),
            phrase(
                    "(?:last|this|in the|during the) " + SEASON + "(?! boot)",
                    (m, today) -> DayRange.threeMonths(0, season(m), today)),
            phrase(
                    AFTER_PREPOSITION + YEAR,
                    (m, today) -> DayRange.containing(LocalDate.of(digits(m, 1), 1, 1), YEARS)),
            phrase("day before yesterday", (m, today) -> DayRange.ago(today, 2, DAYS)),
            phrase("yesterday|last night", (m, today) -> DayRange.ago(today, 1, DAYS)),
            phrase("today|tonight|this (?:morning|afternoon|evening)", (m, today) -> DayRange.ago(today, 0, DAYS)),
            phrase(COUNT + " " + UNIT + " ago", (m, today) -> DayRange.ago(today, count(m), unit(m, 2))),
            phrase("(?:last|past) " + COUNT + " " + UNIT, (m, today) -> DayRange.past(today, count(m), unit(m, 2))),
            phrase("(?:last|past|over the) weekend(?! of)", (m, today) -> DayRange.lastWeekend(today)),
            phrase("past " + UNIT, (m, today) -> DayRange.past(today, 1, unit(m, 1))),
            phrase("last " + UNIT + "(?! of)", (m, today) -> DayRange.ago(today, 1, unit(m, 1))),
            phrase("this " + UNIT, (m, today) -> DayRange.ago(today, 0, unit(m, 1))),
            phrase(
                    "(?:last|on) (" + String.join("|", WORDS.weekdays()) + ")(?! before| after)",
                    (m, today) ->
                            DayRange.latest(today, DayOfWeek.valueOf(m.group(1).toUpperCase(Locale.ROOT)))));

    private EnglishDatePatterns() {}

    /** Builds a phrase that does not match inside a file name or a ticket's number. */
    private static TimePhrase phrase(String regex, BiFunction<Matcher, LocalDate, DayRange> meaning) {
        return TimePhrase.of("(?<![\\w/.]|(?<!mid)-)(?:" + regex + ")(?!\\w|[-/.]\\w)", meaning);
    }

    private static int month(Matcher match, int group) {
        return IntStream.rangeClosed(1, MONTHS.size())
                .filter(month -> MONTHS.get(month - 1).regionMatches(true, 0, match.group(group), 0, 3))
                .findFirst()
                .orElseThrow();
    }

    private static int season(Matcher match) {
        return SEASON_STARTS.getOrDefault(match.group(1).toLowerCase(Locale.ROOT), 0);
    }

    private static ChronoUnit unit(Matcher match, int group) {
        return ChronoUnit.valueOf(match.group(group).toUpperCase(Locale.ROOT) + "S");
    }

    private static int count(Matcher match) {
        String count = match.group(1).toLowerCase(Locale.ROOT);
        if (Character.isDigit(count.charAt(0))) {
            return Integer.parseInt(count);
        }
        if (count.contains("couple")) {
            return 2;
        }
        return count.contains("few") ? 3 : WORDS.numbers().getOrDefault(count, 1);
    }
}
