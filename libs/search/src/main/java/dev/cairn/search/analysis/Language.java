package dev.cairn.search.analysis;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.StopwordAnalyzerBase;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.te.TeluguAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** The languages whose words the index can normalise, each with its stop words and its stemmer from Lucene. */
public enum Language {
    ENGLISH("en", UnicodeScript.LATIN, "english", "English"),
    GERMAN("de", UnicodeScript.LATIN, "german", "German2"),
    SPANISH("es", UnicodeScript.LATIN, "spanish", "Spanish"),
    FRENCH("fr", UnicodeScript.LATIN, "french", "French"),
    ITALIAN("it", UnicodeScript.LATIN, "italian", "Italian"),
    PORTUGUESE("pt", UnicodeScript.LATIN, "portuguese", "Portuguese"),
    DUTCH("nl", UnicodeScript.LATIN, "dutch", "Dutch"),
    SWEDISH("sv", UnicodeScript.LATIN, "swedish", "Swedish"),
    DANISH("da", UnicodeScript.LATIN, "danish", "Danish"),
    NORWEGIAN("no", UnicodeScript.LATIN, "norwegian", "Norwegian"),
    FINNISH("fi", UnicodeScript.LATIN, "finnish", "Finnish"),
    HUNGARIAN("hu", UnicodeScript.LATIN, "hungarian", "Hungarian"),
    CZECH("cs", UnicodeScript.LATIN, new CzechAnalyzer()),
    ROMANIAN("ro", UnicodeScript.LATIN, new RomanianAnalyzer()),
    TURKISH("tr", UnicodeScript.LATIN, new TurkishAnalyzer()),
    INDONESIAN("id", UnicodeScript.LATIN, new IndonesianAnalyzer()),
    RUSSIAN("ru", UnicodeScript.CYRILLIC, "russian", "Russian"),
    BULGARIAN("bg", UnicodeScript.CYRILLIC, new BulgarianAnalyzer()),
    GREEK("el", UnicodeScript.GREEK, new GreekAnalyzer()),
    ARABIC("ar", UnicodeScript.ARABIC, new ArabicAnalyzer()),
    PERSIAN("fa", UnicodeScript.ARABIC, new PersianAnalyzer()),
    HINDI("hi", UnicodeScript.DEVANAGARI, new HindiAnalyzer()),
    BENGALI("bn", UnicodeScript.BENGALI, new BengaliAnalyzer()),
    TAMIL("ta", UnicodeScript.TAMIL, new TamilAnalyzer()),
    TELUGU("te", UnicodeScript.TELUGU, new TeluguAnalyzer()),
    ARMENIAN("hy", UnicodeScript.ARMENIAN, new ArmenianAnalyzer()),
    /** Lucene has no Hebrew stemmer, so only the vowel points are removed. */
    HEBREW(
            "he",
            UnicodeScript.HEBREW,
            CharArraySet.EMPTY_SET,
            filtering(word -> new PatternReplaceFilter(word, Pattern.compile("\\p{Mn}"), "", true)));

    private final String code;
    private final UnicodeScript script;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final CharArraySet stopWords;

    @SuppressWarnings("ImmutableEnumChecker") // Keeps its state for each thread.
    private final Analyzer analyzer;

    Language(String code, UnicodeScript script, String stopList, String stemmer) {
        this(
                code,
                script,
                snowballStopWords(stopList),
                filtering(word -> new ASCIIFoldingFilter(new SnowballFilter(word, stemmer))));
    }

    Language(String code, UnicodeScript script, StopwordAnalyzerBase analyzer) {
        this(code, script, analyzer.getStopwordSet(), analyzer);
    }

    Language(String code, UnicodeScript script, CharArraySet stopWords, Analyzer analyzer) {
        this.code = code;
        this.script = script;
        this.stopWords = stopWords;
        this.analyzer = analyzer;
    }

    /** The language's ISO 639-1 code. */
    public String code() {
        return code;
    }

    UnicodeScript script() {
        return script;
    }

    CharArraySet stopWords() {
        return stopWords;
    }

    /** Stems a word, as in {@code de~haus} for "häuser". The prefix keeps the stems of different languages apart. */
    Optional<String> stem(String lowerCaseWord) {
        if (stopWords.contains(lowerCaseWord)) {
            return Optional.empty();
        }
        try (TokenStream tokens = analyzer.tokenStream("", lowerCaseWord)) {
            CharTermAttribute stem = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            return tokens.incrementToken() && stem.length() > 0 ? Optional.of(code + "~" + stem) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Analyzer filtering(UnaryOperator<TokenStream> filters) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                KeywordTokenizer word = new KeywordTokenizer();
                return new TokenStreamComponents(word, filters.apply(word));
            }
        };
    }

    private static CharArraySet snowballStopWords(String name) {
        try (InputStream list = Objects.requireNonNull(SnowballFilter.class.getResourceAsStream(name + "_stop.txt"))) {
            return WordlistLoader.getSnowballWordSet(list, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
