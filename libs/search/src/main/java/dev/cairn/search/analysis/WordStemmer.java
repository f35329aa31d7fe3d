package dev.cairn.search.analysis;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Folds and stems single words. Not thread-safe, since the stemmer is not. */
final class WordStemmer {
    private static final CharArraySet STOP_WORDS = snowballStopWords();

    /** Far below PostgreSQL's 2,046 bytes. Longer terms are cut, which still matches them with themselves. */
    private static final int MAX_CHARS = 128;

    private final EnglishStemmer stemmer = new EnglishStemmer();

    static boolean isStopWord(String word) {
        return STOP_WORDS.contains(word.toLowerCase(Locale.ROOT));
    }

    String term(String word) {
        String folded = withoutAccents(cut(word)).toLowerCase(Locale.ROOT);
        if (!folded.chars().allMatch(c -> (c >= 'a' && c <= 'z') || c == '\'')) {
            return folded;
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

    private static String withoutAccents(String word) {
        char[] folded = new char[4 * word.length()];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(word.toCharArray(), 0, folded, 0, word.length()));
    }

    private static CharArraySet snowballStopWords() {
        try (InputStream list = Objects.requireNonNull(SnowballFilter.class.getResourceAsStream("english_stop.txt"))) {
            return WordlistLoader.getSnowballWordSet(list, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
