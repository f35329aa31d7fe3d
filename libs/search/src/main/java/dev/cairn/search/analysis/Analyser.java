package dev.cairn.search.analysis;

import dev.cairn.search.analysis.Term.Form;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Splits text into the terms that keyword search indexes, in time linear in the text's length. English words are
 * stemmed, and stop words are dropped. Text in a script without spaces, such as Chinese, becomes single characters and
 * pairs of characters. An identifier such as {@code parseHeader} becomes a term for the whole and one for each part.
 */
public final class Analyser {
    private static final String JOINERS = "/\\:@#._-'";

    /**
     * The separators at which an identifier is split, in the order of splitting: those of paths, then dots, then
     * underscores and hyphens. The remaining parts are then split at digits and at changes of case.
     */
    private static final List<String> SEPARATORS = List.of("/\\:@#", ".", "_-");

    /** Matches a version number, which is kept whole so that v1.2.3 does not match v1.2.4 by its parts. */
    private static final Pattern DOTTED_NUMBER = Pattern.compile("[vV]?\\d++(?:\\.\\d++){1,7}");

    /** Matches hashes and UUIDs, which are not split because their parts mean nothing. */
    private static final Pattern HEX = Pattern.compile("(?i)(?=[a-f-]*+\\d)(?:0x)?[0-9a-f]{7}[0-9a-f-]*+");

    /** The length of git's short hashes. A long hash is also indexed by a prefix of this length. */
    private static final int SHORT_HASH = 7;

    /**
     * Matches years, ordinals, decades, clock times, ranges and dates. They are not identifiers, however many digits
     * they have.
     */
    private static final Pattern PROSE_NUMBER =
            Pattern.compile("(?i)(?:19|20)\\d\\d|\\d{1,4}(?:st|nd|rd|th|s|am|pm|k)|\\d{1,2}:\\d\\d(?:am|pm)?"
                    + "|\\d{1,4}-\\d{1,2}(?:-\\d{1,2})?|\\d{1,3}(?:-[a-z]++){1,4}");

    private static final Pattern CODE_LIKE = Pattern.compile("[\\d_]|\\p{Ll}\\p{Lu}|\\p{Lu}{5}|\\w\\w(?:\\.|::)\\w\\w");
    private static final int MIN_IDENTIFIER_CHARS = 4;

    /** Chinese particles, pronouns and question words, which are not indexed as single characters. */
    private static final String STOP_CHARACTERS = "的了是在我你您他她它们吗呢吧啊呀么什怎哪这那个和与及就都也还又把被很有之请谁啥着过得地一";

    private final WordStemmer words = new WordStemmer();
    private final List<Term> terms = new ArrayList<>();
    private final boolean keepStopWords;

    private Analyser(boolean keepStopWords) {
        this.keepStopWords = keepStopWords;
    }

    /**
     * Returns the terms in order, with repeats. If the text has only stop words, they are kept, so that it can still be
     * found.
     */
    public static List<Term> terms(String text) {
        List<Term> terms = new Analyser(false).scan(normalised(text));
        return terms.isEmpty() ? termsWithStopWords(text) : terms;
    }

    /** Returns the terms with stop words kept, for comparing texts in which "not" and "before" matter. */
    public static List<Term> termsWithStopWords(String text) {
        return new Analyser(true).scan(normalised(text));
    }

    public static boolean isStopWord(String word) {
        return WordStemmer.isStopWord(word);
    }

    private static String normalised(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replace('’', '\'');
    }

    /** Whether the character belongs to a script that puts no spaces between words. */
    public static boolean isUnspaced(int codePoint) {
        if (codePoint < 0x0E00) {
            return false;
        }
        Character.UnicodeScript script = Character.UnicodeScript.of(codePoint);
        return codePoint == 'ー'
                || script == Character.UnicodeScript.HAN
                || script == Character.UnicodeScript.HIRAGANA
                || script == Character.UnicodeScript.KATAKANA
                || script == Character.UnicodeScript.HANGUL
                || script == Character.UnicodeScript.THAI
                || script == Character.UnicodeScript.LAO
                || script == Character.UnicodeScript.KHMER
                || script == Character.UnicodeScript.MYANMAR;
    }

    private List<Term> scan(String text) {
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (isUnspaced(codePoint)) {
                at = unspacedRun(text, at);
            } else if (Character.isLetterOrDigit(codePoint)) {
                at = token(text, at);
            } else {
                at += Character.charCount(codePoint);
            }
        }
        return terms;
    }

    private int unspacedRun(String text, int start) {
        List<String> run = new ArrayList<>();
        int at = start;
        while (at < text.length() && isUnspaced(text.codePointAt(at))) {
            String character = Character.toString(text.codePointAt(at));
            run.add(character);
            at += character.length();
        }
        for (int i = 0; i < run.size(); i++) {
            boolean stop = isStopCharacter(run.get(i));
            if (!stop) {
                terms.add(new Term(run.get(i), run.size() == 1 ? Form.WORD : Form.CHARACTER));
            }
            if (i + 1 < run.size() && !(stop && isStopCharacter(run.get(i + 1)))) {
                terms.add(new Term(run.get(i) + run.get(i + 1), Form.WORD));
            }
        }
        return at;
    }

    private boolean isStopCharacter(String character) {
        return !keepStopWords && STOP_CHARACTERS.contains(character);
    }

    /**
     * Reads a token of letters, digits and the punctuation that joins them, and returns the offset at which it ends.
     */
    private int token(String text, int start) {
        int end = start;
        int at = start;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (isWordCharacter(codePoint)) {
                end = at + Character.charCount(codePoint);
            } else if (JOINERS.indexOf(codePoint) < 0 || text.startsWith("..", at) || text.startsWith("--", at)) {
                break;
            }
            at += Character.charCount(codePoint);
        }
        String token = text.substring(start, end);
        if (token.length() == 1 && (text.startsWith("++", end) || text.startsWith("#", end))) {
            terms.add(new Term(words.term(token) + text.charAt(end), Form.WORD));
        } else {
            split(token, 0);
        }
        return end;
    }

    private static boolean isWordCharacter(int codePoint) {
        int type = Character.getType(codePoint);
        return !isUnspaced(codePoint)
                && (Character.isLetterOrDigit(codePoint)
                        || type == Character.NON_SPACING_MARK
                        || type == Character.COMBINING_SPACING_MARK);
    }

    private void split(String token, int level) {
        if (level > SEPARATORS.size() || isPlainWord(token)) {
            word(token);
            return;
        }
        boolean digits = hasDigit(token);
        if (digits && DOTTED_NUMBER.matcher(token).matches()) {
            String number = Character.isDigit(token.charAt(0)) ? token : token.substring(1);
            add(number, number.indexOf('.') == number.lastIndexOf('.') ? Form.WORD : Form.IDENTIFIER);
        } else if (digits && token.length() >= SHORT_HASH && HEX.matcher(token).matches()) {
            add(token, Form.IDENTIFIER);
            if (token.length() > SHORT_HASH && !token.chars().allMatch(Character::isDigit)) {
                add(token.substring(0, SHORT_HASH), Form.WORD);
            }
        } else {
            List<String> parts =
                    level < SEPARATORS.size() ? parts(token, SEPARATORS.get(level)) : camelCaseParts(token);
            if (parts.size() > 1) {
                add(token, isIdentifier(token) ? Form.IDENTIFIER : Form.COMPOUND);
            }
            for (String part : parts) {
                split(part, level + 1);
            }
        }
    }

    private static List<String> parts(String token, String separators) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < token.length(); at++) {
            if (separators.indexOf(token.charAt(at)) >= 0) {
                parts.add(token.substring(start, at));
                start = at + 1;
            }
        }
        parts.add(token.substring(start));
        return parts;
    }

    /** Cuts where letters meet digits, and before a capital that starts a word, as in parse|HTTP|Header|2. */
    private static List<String> camelCaseParts(String token) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int at = 1; at < token.length(); at++) {
            char before = token.charAt(at - 1);
            char here = token.charAt(at);
            boolean capital = Character.getType(here) == Character.UPPERCASE_LETTER
                    && (isLowerCase(token, at - 1)
                            || (Character.getType(before) == Character.UPPERCASE_LETTER
                                    && isLowerCase(token, at + 1)
                                    && isLowerCase(token, at + 2)));
            if (capital
                    || (isDigit(here) && Character.isLetter(before))
                    || (isDigit(before) && Character.isLetter(here))) {
                parts.add(token.substring(start, at));
                start = at;
            }
        }
        parts.add(token.substring(start));
        return parts;
    }

    private static boolean isLowerCase(String token, int at) {
        return at < token.length() && Character.getType(token.charAt(at)) == Character.LOWERCASE_LETTER;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean hasDigit(String token) {
        int at = 0;
        while (at < token.length() && !isDigit(token.charAt(at))) {
            at++;
        }
        return at < token.length();
    }

    private static boolean isPlainWord(String token) {
        int at = 1;
        while (at < token.length() && Character.isLowerCase(token.charAt(at))) {
            at++;
        }
        return token.isEmpty() || (at == token.length() && Character.isLetter(token.charAt(0)));
    }

    /** Adds a word. An elision such as l'école counts as two words, and a contraction or a possessive as one. */
    private void word(String word) {
        if (word.isEmpty() || (!keepStopWords && WordStemmer.isStopWord(word))) {
            return;
        }
        int apostrophe = word.indexOf('\'');
        if (apostrophe >= 0 && word.length() - apostrophe > "'ll".length()) {
            for (String part : word.split("'", -1)) {
                word(part);
            }
        } else {
            add(word, isIdentifier(word) ? Form.IDENTIFIER : Form.WORD);
        }
    }

    private static boolean isIdentifier(String token) {
        return token.length() >= MIN_IDENTIFIER_CHARS
                && !isPlainWord(token)
                && CODE_LIKE.matcher(token).find()
                && !PROSE_NUMBER.matcher(token).matches();
    }

    private void add(String token, Form form) {
        String term = words.term(token);
        if (!term.isEmpty()) {
            terms.add(new Term(term, form));
        }
    }
}
