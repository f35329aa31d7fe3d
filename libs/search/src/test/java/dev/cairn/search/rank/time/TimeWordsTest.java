package dev.cairn.search.rank.time;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.text.DateTimePatternGenerator;
import com.ibm.icu.text.RelativeDateTimeFormatter;
import com.ibm.icu.text.RelativeDateTimeFormatter.AbsoluteUnit;
import com.ibm.icu.text.RelativeDateTimeFormatter.Direction;
import com.ibm.icu.text.RelativeDateTimeFormatter.RelativeDateTimeUnit;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import dev.cairn.core.json.Json;
import dev.cairn.search.analysis.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Takes the words for times out of ICU. After a change, copy the file that this writes over the bundled one. */
class TimeWordsTest {
    private static final List<String> WITHOUT_STEMMER = List.of("ja", "ko", "pl", "th", "uk", "vi");
    private static final Pattern FIELD = Pattern.compile("'([^']*)'|[ML]{3,}|[ML]+|d+|y+");

    @Test
    void bundledWordsAreThoseOfIcu() throws IOException {
        List<TimeWords> words = Stream.concat(
                        Arrays.stream(Language.values()).map(Language::code), WITHOUT_STEMMER.stream())
                .map(TimeWordsTest::words)
                .toList();
        Path written = Files.writeString(
                Path.of("target", TimeWords.FILE),
                "# Written by TimeWordsTest from ICU's locale data. Copyright Unicode, Inc., under the Unicode License v3.\n"
                        + words.stream().map(each -> Json.write(each) + "\n").collect(Collectors.joining()));

        assertThat(TimeWords.ALL).as("the bundled copy of %s", written).isEqualTo(words);
    }

    private static TimeWords words(String language) {
        ULocale locale = new ULocale(language + "@calendar=gregorian;numbers=latn");
        DateFormatSymbols names = new DateFormatSymbols(locale);
        String[] alone = names.getMonths(DateFormatSymbols.STANDALONE, DateFormatSymbols.WIDE);
        RelativeDateTimeFormatter times = RelativeDateTimeFormatter.getInstance(locale);
        Map<ChronoUnit, Map<String, Integer>> relative = new EnumMap<>(ChronoUnit.class);
        Map<String, ChronoUnit> ago = new TreeMap<>();
        for (String name : List.of("DAY", "WEEK", "MONTH", "YEAR")) {
            ChronoUnit unit = ChronoUnit.valueOf(name + "S");
            RelativeDateTimeUnit icuUnit = RelativeDateTimeUnit.valueOf(name);
            Map<String, Integer> phrases = relative.computeIfAbsent(unit, each -> new TreeMap<>());
            // These counts bring out every plural form.
            for (int count : List.of(0, 1, 2, 3, 5, 11, 21)) {
                for (String phrase : List.of(times.format(-count, icuUnit), times.formatNumeric(-count, icuUnit))) {
                    if (!phrase.contains(String.valueOf(count))) {
                        phrases.put(phrase, count);
                    } else if (count > 0) {
                        ago.put(phrase.replace(String.valueOf(count), "#"), unit);
                    }
                }
            }
        }
        DateTimePatternGenerator patterns = DateTimePatternGenerator.getInstance(locale);
        return new TimeWords(
                language,
                IntStream.range(0, 12)
                        .mapToObj(month -> Stream.of(alone[month], names.getMonths()[month])
                                .distinct()
                                .toList())
                        .toList(),
                Arrays.stream(DayOfWeek.values())
                        .map(day -> names.getWeekdays()[day.getValue() % 7 + 1])
                        .toList(),
                weekdays(times, Direction.LAST),
                weekdays(times, Direction.NEXT),
                numbers(locale),
                relative,
                ago,
                Stream.of("yMMMMd", "MMMMd", "yMMMM", "yMd", "y")
                        .map(skeleton -> template(patterns.getBestPattern(skeleton)))
                        .toList());
    }

    private static Map<String, DayOfWeek> weekdays(RelativeDateTimeFormatter times, Direction direction) {
        Map<String, DayOfWeek> phrases = new TreeMap<>();
        for (DayOfWeek day : DayOfWeek.values()) {
            phrases.put(times.format(direction, AbsoluteUnit.valueOf(day.name())), day);
        }
        return phrases;
    }

    private static Map<String, Integer> numbers(ULocale locale) {
        RuleBasedNumberFormat spelling = new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
        Map<String, Integer> numbers = new TreeMap<>();
        // A language with no rules of its own would be given the English ones.
        if (spelling.format(2).equals("two") && !locale.getLanguage().equals("en")) {
            return numbers;
        }
        for (String rules : spelling.getRuleSetNames()) {
            if (rules.matches("%spellout-cardinal(?:-(?:masculine|feminine|neuter|common|native|[mnr]))?")) {
                IntStream.rangeClosed(1, 12)
                        .forEach(n -> numbers.put(spelling.format(n, rules).replace("\u00ad", ""), n));
            }
        }
        return numbers;
    }

    private static String template(String pattern) {
        return FIELD.matcher(pattern).replaceAll(field -> switch (field.group().charAt(0)) {
            case '\'' -> field.group(1);
            case 'd' -> "{d}";
            case 'y' -> "{y}";
            default -> field.group().length() > 2 ? "{M}" : "{m}";
        });
    }
}
