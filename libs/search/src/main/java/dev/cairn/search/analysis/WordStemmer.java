package dev.cairn.search.analysis;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/**
 * Lower-cases and stems single words, and removes their accents. It is not thread-safe, because Lucene's stemmer is
 * not.
 */
final class WordStemmer {
    /**
     * Terms are cut to this length, well below PostgreSQL's limit of 2,046 bytes. A query's terms are cut alike, so
     * they still match.
     */
    private static final int MAX_CHARS = 128;

    private final EnglishStemmer stemmer = new EnglishStemmer();

    static boolean isStopWord(String word) {
        return Language.ENGLISH.stopWords().contains(word.toLowerCase(Locale.ROOT));
    }

    String term(String word) {
        String folded = withoutAccents(cut(word)).toLowerCase(Locale.ROOT);
        for (int at = 0; at < folded.length(); at++) {
            char c = folded.charAt(at);
            if ((c < 'a' || c > 'z') && c != '\'') {
                return folded;
            }
        }
        stemmer.setCurrent(folded);
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static String cut(String word) {
        return word.length() <= MAX_CHARS
                ? word
                : word.substring(0, Character.isLowSurrogate(word.charAt(MAX_CHARS)) ? MAX_CHARS - 1 : MAX_CHARS);
    }

    /**
     * Removes accents. An ASCII word is returned at once, because Lucene's {@code foldToASCII} is slow: it is too large
     * for the JIT compiler.
     */
    private static String withoutAccents(String word) {
        if (word.getBytes(StandardCharsets.UTF_8).length == word.length()) {
            return word;
        }
        char[] folded = new char[4 * word.length()];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(word.toCharArray(), 0, folded, 0, word.length()));
    }
}
