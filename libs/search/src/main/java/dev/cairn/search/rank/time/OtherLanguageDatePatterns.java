package dev.cairn.search.rank.time;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.WEEKS;
import static java.time.temporal.ChronoUnit.YEARS;

import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.Language;
import dev.cairn.search.analysis.TextLanguages;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The patterns for dates and periods in one language other than English and Chinese. They are built from
 * {@link TimeWords}, which come from the ICU library's locale data. A query must go through {@link #folded} before it
 * is matched.
 */
final class OtherLanguageDatePatterns {
    static final List<OtherLanguageDatePatterns> ALL =
            TimeWords.ALL.stream().skip(1).map(OtherLanguageDatePatterns::new).toList();

    /**
     * The scripts in which a phrase also matches with other word endings. This is needed because ICU gives each phrase
     * in only one grammatical case.
     */
    private static final Set<UnicodeScript> ALPHABETS =
            EnumSet.of(UnicodeScript.LATIN, UnicodeScript.CYRILLIC, UnicodeScript.GREEK);

    /**
     * A date word with fewer letters than this, such as the Hungarian "ma" (today), is recognised only if the query is
     * clearly in its language.
     */
    private static final int DISTINCT_LETTERS = 4;

    /** A month name of at least this length cannot be mistaken for a person's name or another word. */
    private static final int LONG_MONTH = 7;

    /** Requires a preposition before the match. Any word of one or two letters counts as one, as do those listed. */
    private static final String AFTER_PREPOSITION = "(?<=(?:^|\\P{L})(?:\\p{L}{1,2}|von|" + MentionedDates.SINCE_WORDS
            + "|" + MentionedDates.RANGE_WORDS + ") )";

    /** Excludes phrases such as "every Monday", which name no single day. ICU has no data for these words. */
    private static final String NOT_EVERY =
            "(?<!(?:jeden|cada|los|les|chaque|ogni|tod[ao]|elke|varje|hver|her|kazd\\p{L}|毎週|毎週の|매주) ?)";

    private static final Pattern FIELD = Pattern.compile("\\{([dMmy])}([^{]*)");

    private final TimeWords words;
    private final Optional<Language> language;
    private final UnicodeScript script;
    private final Map<String, Integer> months = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<TimePhrase> distinct = new ArrayList<>();
    private final List<TimePhrase> all = new ArrayList<>();

    private OtherLanguageDatePatterns(TimeWords words) {
        this.words = words;
        this.language = Arrays.stream(Language.values())
                .filter(each -> each.code().equals(words.language()))
                .findFirst();
        this.script = UnicodeScript.of(words.weekdays().get(0).codePointAt(0));
    }

    /** Removes accents, and normalises digits, spaces and apostrophes. Offsets stay the same. */
    static String folded(String text) {
        char[] letters = text.replace('’', '\'').replaceAll("[ヶヵカ](?=月)", "か").toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (Character.isDigit(letters[i])) {
                letters[i] = Character.forDigit(Character.digit(letters[i], 10), 10);
            } else if (Character.isSpaceChar(letters[i])) {
                letters[i] = ' ';
            } else if (letters[i] > 'z' && !Analyser.isUnspaced(letters[i])) {
                letters[i] = Normalizer.normalize(String.valueOf(letters[i]), Normalizer.Form.NFD)
                        .charAt(0);
            }
        }
        return new String(letters);
    }

    /** Whether the query's script or its stop words show that it is in this language. */
    boolean isShownBy(TextLanguages query) {
        return language.map(each -> query.fits(each)
                        && (script != UnicodeScript.LATIN
                                || query.stopWordCount(each) > query.stopWordCount(Language.ENGLISH)))
                .orElseGet(() -> script == UnicodeScript.HAN
                        ? query.uses(UnicodeScript.HIRAGANA) || query.uses(UnicodeScript.KATAKANA)
                        : script != UnicodeScript.LATIN && query.uses(script));
    }

    /**
     * Returns the patterns to try on the query: all if it is clearly in this language, only the unmistakable ones if it
     * may be, and otherwise none. For example, "hier" means yesterday in French, but "here" in German.
     */
    List<TimePhrase> phrasesFor(TextLanguages query) {
        boolean shown = isShownBy(query);
        boolean possible = query.isShort()
                && language.map(query::fits)
                        .orElseGet(() -> script == UnicodeScript.LATIN && query.uses(script) && !query.isEnglish());
        if (!shown && !possible) {
            return List.of();
        }
        compileOnce();
        return shown ? all : distinct;
    }

    private synchronized void compileOnce() {
        if (all.isEmpty()) {
            addMonths();
            words.dates().forEach(template -> addDate(plain(template)));
            addRelative();
            addWeekdays();
        }
    }

    private void addMonths() {
        for (int i = 0; i < words.months().size(); i++) {
            int month = i + 1;
            BiFunction<Matcher, LocalDate, DayRange> meaning = (m, today) -> DayRange.ofDate(0, month, 0, today);
            List<String> names = words.months().get(i).stream()
                    .map(OtherLanguageDatePatterns::plain)
                    .toList();
            names.forEach(name -> months.put(name, month));
            String name = names.get(0);
            String last = names.get(names.size() - 1);
            String forms = anyOf(names)
                    + (name.equalsIgnoreCase(last) ? "" : "|" + last.substring(0, last.length() - 1) + "\\p{L}");
            if (Analyser.isUnspaced(name.charAt(name.length() - 1))) {
                add(false, forms, meaning);
            } else {
                // Case matters here, because "Julio" and "Mars" are names in languages that write months in lower case.
                add(language.isEmpty(), AFTER_PREPOSITION + "(?-i:" + forms + ")", meaning);
                add(false, "(?<=(?<!\\p{L})[ei][mn] )(?:" + forms + ")", meaning);
                if (name.length() >= LONG_MONTH) {
                    add(false, "(?:" + forms + ")\\p{L}{0,3}", meaning);
                }
            }
        }
    }

    private void addDate(String template) {
        boolean spaced = template.chars().noneMatch(Analyser::isUnspaced);
        if (spaced && template.matches("\\{y}[^{]*")) {
            // Only 2010 to 2039 are read as years, because other numbers are more often sizes or ports.
            add(false, AFTER_PREPOSITION + "20[1-3]\\d", (m, today) -> year(TimePhrase.digits(m, 0)));
            return;
        }
        boolean named = template.contains("{M}");
        List<String> order = new ArrayList<>();
        StringBuilder regex = new StringBuilder();
        Matcher field = FIELD.matcher(template);
        while (field.find()) {
            order.add(field.group(1));
            regex.append(
                    switch (field.group(1)) {
                        case "y" -> "((?:19|20)\\d\\d)";
                        case "M" -> "(" + anyOf(months.keySet()) + ")";
                        default -> "(\\d\\d?)(?:er|º|°|-?го)?";
                    });
            String word = field.group(2).replaceAll("\\P{L}", "");
            boolean last = field.end() == template.length();
            if (!spaced) {
                regex.append(word).append(last ? "" : "の? ?");
            } else if (!last) {
                regex.append(
                        named
                                ? "[.,]? (?:" + word + " ?)?"
                                : Pattern.quote(field.group(2).strip()) + " ?");
            } else if (!word.isEmpty()) {
                // The Russian "г." is also written out.
                regex.append("(?: ").append(word).append("(?:од[ау]|оку)?)?");
            }
        }
        // Whether 03/04/2024 is in March depends on the language.
        add(named, regex.toString(), (m, today) -> {
            int year = number(m, order, "y");
            int month = named ? lookUp(months, m.group(order.indexOf("M") + 1)) : number(m, order, "m");
            return order.size() == 1 ? year(year) : DayRange.ofDate(year, month, number(m, order, "d"), today);
        });
    }

    private void addRelative() {
        words.relative()
                .forEach((unit, phrases) -> phrases.forEach((phrase, count) -> add(
                        isDistinct(phrase),
                        inflected(plain(phrase), count > 0),
                        (m, today) -> DayRange.ago(today, count, unit))));
        Map<String, Integer> numbers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        words.numbers().forEach((name, number) -> numbers.put(plain(name), number));
        String count = "(\\d{1,3}" + (numbers.isEmpty() ? "" : "|" + anyOf(numbers.keySet())) + ")";
        words.ago().forEach((template, unit) -> {
            add(
                    true,
                    spelled(plain(template)).replace("#", count),
                    (m, today) -> DayRange.ago(today, lookUp(numbers, m.group(1)), unit));
            // Russian omits the number in "one week ago".
            if (script == UnicodeScript.CYRILLIC && template.matches("# \\p{L}+[дцю] .*")) {
                add(true, spelled(plain(template.substring(2))), (m, today) -> DayRange.ago(today, 1, unit));
            }
        });
    }

    private void addWeekdays() {
        String lastWeek = words.phraseAgo(1, WEEKS);
        words.lastWeekdays()
                .forEach((phrase, day) -> add(
                        true,
                        inflected(plain(phrase), true),
                        (m, today) -> phrase.contains(lastWeek)
                                ? DayRange.containing(today.minusWeeks(1).with(day), DAYS)
                                : DayRange.latest(today, day)));
        words.nextWeekdays()
                .forEach((phrase, day) -> add(
                        true,
                        inflected(plain(phrase), true),
                        (m, today) -> DayRange.containing(today.with(TemporalAdjusters.next(day)), DAYS)));
        for (DayOfWeek day : DayOfWeek.values()) {
            String name = plain(words.weekdays().get(day.getValue() - 1));
            // In Cyrillic a weekday must follow "on" and have the accusative ending, since the Russian word for
            // Wednesday also means "environment".
            String regex = script == UnicodeScript.CYRILLIC
                    ? "(?<=(?<!\\p{L})(?:во?|у) )" + name.replaceFirst("[ая]$", "[ую]")
                    : NOT_EVERY + "(?-i:" + spelled(name) + ")";
            add(name.length() > DISTINCT_LETTERS + 1, regex, (m, today) -> DayRange.latest(today, day));
        }
    }

    /**
     * Adds a pattern, with boundaries so that it cannot match inside a file name. In some scripts a particle or an
     * article may be attached to the match. With {@code isDistinct}, it is tried even if the query's language is
     * uncertain.
     */
    private void add(boolean isDistinct, String regex, BiFunction<Matcher, LocalDate, DayRange> meaning) {
        String start = switch (script) {
            case HAN, THAI -> "(?<![\\w/.-])";
            case ARABIC -> "(?<![\\p{L}\\d])(?:ب?ال|[وب])?";
            default -> "(?<![\\p{L}\\p{M}\\d_/.-])";
        };
        String end = switch (script) {
            case HAN, THAI, HANGUL -> "(?!(?<=\\d)\\d)";
            default -> "(?![\\p{L}\\p{M}\\d_]|[-/.][\\p{L}\\d])";
        };
        TimePhrase phrase = TimePhrase.of("(?u)" + start + "(?:" + regex + ")" + end, meaning);
        all.add(phrase);
        if (isDistinct) {
            distinct.add(phrase);
        }
    }

    /**
     * Builds a pattern in which the words' endings may vary and a leading article is dropped. For example, "letzte
     * Woche" also matches "letzten Woche".
     */
    private String inflected(String phrase, boolean inEitherOrder) {
        List<String> parts = new ArrayList<>(Arrays.asList(phrase.split("[ ']")));
        if (parts.size() == 1 || !ALPHABETS.contains(script)) {
            return spelled(phrase);
        }
        if (parts.size() > 2 && parts.get(0).length() <= 2) {
            parts.remove(0);
        }
        parts.replaceAll(part -> {
            int ending = Math.max(0, Math.min(2, (part.length() - 2) / 2));
            return ending == 0 ? part : part.substring(0, part.length() - ending) + "\\p{L}{0," + (ending + 1) + "}";
        });
        return String.join("[ ']", parts)
                + (inEitherOrder && parts.size() == 2 ? "|" + parts.get(1) + " " + parts.get(0) : "");
    }

    /** Makes spaces optional in a Japanese or Korean phrase, as both spellings occur. Other phrases are unchanged. */
    private String spelled(String phrase) {
        return script == UnicodeScript.HAN || script == UnicodeScript.HANGUL
                ? String.join(" ?", phrase.replace(" ", "").split("", -1)).replaceFirst(" \\?$", "")
                : phrase;
    }

    private static boolean isDistinct(String phrase) {
        return phrase.length() >= DISTINCT_LETTERS && !TextLanguages.isStopWord(phrase);
    }

    private static DayRange year(int year) {
        return DayRange.containing(LocalDate.of(year, 1, 1), YEARS);
    }

    private static int number(Matcher match, List<String> order, String field) {
        return order.contains(field) ? TimePhrase.digits(match, order.indexOf(field) + 1) : 0;
    }

    private static int lookUp(Map<String, Integer> names, String written) {
        return Objects.requireNonNullElseGet(names.get(written), () -> Integer.parseInt(written));
    }

    private static String plain(String words) {
        return folded(MentionedDates.withoutVowelMarks(words));
    }

    private static String anyOf(Collection<String> words) {
        return words.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .collect(Collectors.joining("|"));
    }
}
