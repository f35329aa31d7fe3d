package dev.cairn.core.compare;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognizes numbers, units of time and parts of dates, whether they are written in digits or in words. */
final class NumberWords {
    /** Matches Chinese numerals that count something, but not those inside a word or a name. */
    static final String CHINESE =
            "(?<=[周期第])[一二三四五六七八九十]{1,3}+|(?<=周|星期)[日天]|[零一二两三四五六七八九十百千万]{1,12}+(?=[个次天年月日号点分秒周台条位名人岁倍份元小])";

    private static final String CHINESE_DIGITS = "零一二三四五六七八九十";

    private static final List<String> SMALL = List.of(
            "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
                    .split(" "));

    private static final Pattern NAMED = Pattern.compile(
            "(?:thir|for|fif|six|seven|eigh|nine)ty(?:-[a-z]{3,5})?|twenty-[a-z]{3,5}|hundred|thousand|[mb]illion|half|once|twice"
                    + "|first|third|fourth|fifth|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|june|july|august|(?:septem|octo|novem|decem)ber"
                    + "|[零一二两三四五六七八九十百千万]{2,}");

    private static final Pattern FIGURE = Pattern.compile("[-+.~$v]{0,2}\\d.*");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:,\\d{3})++");

    /** Lists the spellings of each unit of time. A unit's first spelling is its standard one. */
    private static final List<List<String>> UNITS = Stream.of(
                    "millisecond/milliseconds/ms second/seconds/sec/secs/s minute/minutes/min/mins hour/hours/hr/hrs/h day/days week/weeks month/months year/years 秒 分钟 小时 天 周 个月 年"
                            .split(" "))
            .map(spellings -> List.of(spellings.split("/")))
            .toList();

    private NumberWords() {}

    /** Returns the standard spelling of a unit of time, or nothing if the word is not such a unit. */
    static Optional<String> unitOf(String piece) {
        return UNITS.stream()
                .filter(unit -> unit.contains(piece))
                .map(unit -> unit.get(0))
                .findFirst();
    }

    /** Returns the standard spelling of a number, so that "two", "两" and "2" match, as do "1,000" and "1000". */
    static Optional<String> valueOf(String piece) {
        String word = piece.toLowerCase(Locale.ROOT);
        if (FIGURE.matcher(word).matches()) {
            return Optional.of(GROUPED.matcher(word).matches() ? word.replace(",", "") : word);
        }
        int small = word.length() == 1 ? CHINESE_DIGITS.indexOf(word.replace('两', '二')) : SMALL.indexOf(word);
        if (small >= 0) {
            return Optional.of(Integer.toString(small));
        }
        if (piece.equals("May") || NAMED.matcher(word).matches()) {
            return Optional.of(word.endsWith("days") ? word.substring(0, word.length() - 1) : word);
        }
        return Optional.empty();
    }
}
