package dev.cairn.search.rank.time;

import java.time.LocalDate;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern for a date or a period, with a function that computes the days from a match and today's date. */
record TimePhrase(Pattern pattern, BiFunction<Matcher, LocalDate, DayRange> meaning) {
    static TimePhrase of(String regex, BiFunction<Matcher, LocalDate, DayRange> meaning) {
        return new TimePhrase(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), meaning);
    }

    /** Returns the number in a capturing group, or 0 if the group did not match. */
    static int digits(Matcher match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }
}
