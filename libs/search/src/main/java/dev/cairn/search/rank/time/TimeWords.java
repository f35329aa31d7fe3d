package dev.cairn.search.rank.time;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import java.time.DayOfWeek;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/**
 * One language's words for times, from ICU's locale data. They are read from a resource file, which
 * {@code TimeWordsTest} generates.
 *
 * @param months for each month, its name alone and then, if that differs, its name in a date
 * @param weekdays the names of the weekdays, starting with Monday
 * @param numbers the words for the numbers up to twelve, in every gender and case
 * @param relative for each unit, phrases such as "yesterday", with how many units ago they are
 * @param ago templates such as "# days ago"
 * @param dates templates such as "{d}. {M} {y}", where {M} is a month's name and {m} its number
 */
record TimeWords(
        String language,
        List<List<String>> months,
        List<String> weekdays,
        Map<String, DayOfWeek> lastWeekdays,
        Map<String, DayOfWeek> nextWeekdays,
        Map<String, Integer> numbers,
        Map<ChronoUnit, Map<String, Integer>> relative,
        Map<String, ChronoUnit> ago,
        List<String> dates) {
    static final String FILE = "time-words.jsonl";

    /** The words of every language, English first. */
    static final List<TimeWords> ALL = BundledFiles.text(TimeWords.class, FILE)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> Json.read(line, TimeWords.class))
            .toList();

    static final TimeWords ENGLISH = ALL.get(0);

    /** Returns the phrase for this many units ago, such as "last week". */
    String phraseAgo(int count, ChronoUnit unit) {
        return relative.getOrDefault(unit, Map.of()).entrySet().stream()
                .filter(phrase -> phrase.getValue() == count)
                .findFirst()
                .orElseThrow()
                .getKey();
    }
}
