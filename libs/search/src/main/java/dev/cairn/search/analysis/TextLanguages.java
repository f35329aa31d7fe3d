package dev.cairn.search.analysis;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Guesses a text's languages, and stems its words in them. A language "fits" the text if no other language of the same
 * script has more stop words in it. So if the text has no stop words, all languages of its script fit.
 */
public final class TextLanguages {
    /** Matches a word, without the ending of "Anna's" or "we'd", which would look like a French stop word. */
    private static final Pattern WORD =
            Pattern.compile("(\\p{L}[\\p{L}\\p{Mn}\\p{Mc}]*+)(?:['’]\\p{L}{1,2}+(?!\\p{L}))?");

    private static final int LONGEST_WORD = 64;

    /**
     * Text counts as prose in a language only if at least one in this many words is a stop word of that language. Code
     * and logs have fewer, such as a stray "de" or "var".
     */
    private static final int WORDS_PER_STOP_WORD = 10;

    /**
     * A query of up to this many words is stemmed in every possible language. A longer query has enough words for its
     * language to be detected.
     */
    private static final int SHORT_WORDS = 32;

    private static final Map<String, Set<Language>> STOP_WORDS = stopWords();

    private final List<String> words = new ArrayList<>();
    private final Map<Language, Integer> stopWordCounts = new EnumMap<>(Language.class);
    private final Map<UnicodeScript, Integer> mostStopWords = new EnumMap<>(UnicodeScript.class);
    private final Set<Language> fitting = EnumSet.noneOf(Language.class);
    private final Set<UnicodeScript> scripts = EnumSet.noneOf(UnicodeScript.class);
    private int latinWords;
    private boolean accented;

    public TextLanguages(String text) {
        WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .results()
                .map(match -> match.group(1))
                .filter(word -> word.length() <= LONGEST_WORD)
                .forEach(this::add);
        text.codePoints().filter(Character::isLetter).forEach(letter -> scripts.add(script(letter)));
        stopWordCounts.forEach((language, count) -> mostStopWords.merge(language.script(), count, Math::max));
        for (Language language : Language.values()) {
            if (mostStopWords.getOrDefault(language.script(), -1) == stopWordCount(language)) {
                fitting.add(language);
            }
        }
    }

    private void add(String written) {
        // Two letters are replaced. Lower-casing would give the Turkish İ a second dot, and the list of Russian stop
        // words spells ё as е.
        String word = written.replace('İ', 'i').toLowerCase(Locale.ROOT).replace('ё', 'е');
        words.add(word);
        mostStopWords.putIfAbsent(script(word), 0);
        if (script(word) == UnicodeScript.LATIN) {
            latinWords++;
            for (int at = 0; at < word.length(); at++) {
                accented |= word.charAt(at) > 'z';
            }
        }
        // Words in capitals, such as MIT and DES, are names and not stop words.
        if (written.length() == 1 || !Character.isUpperCase(written.charAt(1))) {
            STOP_WORDS
                    .getOrDefault(word, Set.of())
                    .forEach(language -> stopWordCounts.merge(language, 1, Integer::sum));
        }
    }

    /** Whether the word is a stop word in any language. */
    public static boolean isStopWord(String lowerCaseWord) {
        return STOP_WORDS.containsKey(lowerCaseWord);
    }

    public boolean fits(Language language) {
        return fitting.contains(language);
    }

    public boolean uses(UnicodeScript script) {
        return scripts.contains(script);
    }

    /** Whether the text is too short for its language to be certain. */
    public boolean isShort() {
        return words.size() <= SHORT_WORDS;
    }

    public boolean hasStopWords() {
        return !stopWordCounts.isEmpty();
    }

    public int stopWordCount(Language language) {
        return stopWordCounts.getOrDefault(language, 0);
    }

    /** Whether English is the only language in Latin script that fits the text. */
    public boolean isEnglish() {
        return fits(Language.ENGLISH)
                && fitting.stream().filter(TextLanguages::isLatin).count() == 1;
    }

    /** Whether the text is clearly in a language other than English and Chinese. */
    public boolean isOtherLanguage() {
        int stopWords = mostStopWords.getOrDefault(UnicodeScript.LATIN, 0);
        return uses(UnicodeScript.HIRAGANA)
                || words.stream()
                                        .filter(word -> script(word) != UnicodeScript.LATIN
                                                && script(word) != UnicodeScript.HAN)
                                        .count()
                                * 2
                        > words.size()
                || (!fits(Language.ENGLISH)
                        && stopWords >= (accented ? 1 : 2)
                        && WORDS_PER_STOP_WORD * stopWords >= latinWords);
    }

    /** Counts the words of two or more letters, leaving out the stop words of the text's likely languages. */
    public long contentWords() {
        return words.stream()
                .filter(word -> word.length() > 1 && !isOwnStopWord(word))
                .count();
    }

    /**
     * Returns the text's stop words in its likely languages. Those in Latin script count only if the text is clearly
     * not English.
     */
    List<String> foreignStopWords() {
        return words.stream()
                .filter(word -> STOP_WORDS.getOrDefault(word, Set.of()).stream()
                        .anyMatch(language -> fits(language)
                                && (!isLatin(language) || (!fits(Language.ENGLISH) && stopWordCount(language) > 1))))
                .toList();
    }

    /**
     * Returns the stems under which the text is indexed, with repeats. There are none for English, which
     * {@link Analyser} stems.
     */
    public List<String> stems() {
        List<Language> languages = shown();
        return languages.isEmpty()
                ? List.of()
                : words.stream()
                        .flatMap(word -> stems(word, languages).stream())
                        .toList();
    }

    /** Maps each word of a query to the stems under which other forms of that word may be indexed. */
    Map<String, List<String>> stemsToLookFor() {
        List<Language> languages = !isShort()
                ? shown()
                : EnumSet.complementOf(EnumSet.of(Language.ENGLISH)).stream()
                        .filter(language -> !(isLatin(language) && isEnglish()))
                        .toList();
        Map<String, List<String>> stems = new HashMap<>();
        words.forEach(word -> stems.computeIfAbsent(word, each -> stems(each, languages)));
        return stems;
    }

    /** Returns the fitting languages, other than English, that the text's script, accents or stop words point to. */
    private List<Language> shown() {
        return fitting.stream()
                .filter(language -> !isLatin(language)
                        || (language != Language.ENGLISH && accented)
                        || (!fits(Language.ENGLISH) && WORDS_PER_STOP_WORD * stopWordCount(language) >= latinWords))
                .toList();
    }

    private boolean isOwnStopWord(String word) {
        return STOP_WORDS.getOrDefault(word, Set.of()).stream().anyMatch(this::fits);
    }

    private static List<String> stems(String word, Collection<Language> languages) {
        return languages.stream()
                .filter(language -> language.script() == script(word))
                .flatMap(language -> language.stem(word).stream())
                .toList();
    }

    private static boolean isLatin(Language language) {
        return language.script() == UnicodeScript.LATIN;
    }

    private static UnicodeScript script(String word) {
        return script(word.codePointAt(0));
    }

    private static UnicodeScript script(int letter) {
        return letter <= 'z' ? UnicodeScript.LATIN : UnicodeScript.of(letter);
    }

    private static Map<String, Set<Language>> stopWords() {
        Map<String, Set<Language>> all = new HashMap<>();
        for (Language language : Language.values()) {
            for (Object word : language.stopWords()) {
                all.computeIfAbsent(new String((char[]) word), each -> EnumSet.noneOf(Language.class))
                        .add(language);
            }
        }
        return all;
    }
}
