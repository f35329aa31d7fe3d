package dev.cairn.search.rank.time;

import java.time.LocalDate;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One way of naming a time, and how to work out its days from the match and today's date. */
record TimePhrase(Pattern pattern, BiFunction<Matcher, LocalDate, DayRange> meaning) {
    static TimePhrase of(String regex, BiFunction<Matcher, LocalDate, DayRange> meaning) {
        return new TimePhrase(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), meaning);
    }

    /** The number in a group, or 0 if the group did not take part. */
    static int digits(Matcher match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }
}
