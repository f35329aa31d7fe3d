package dev.cairn.search.analysis;

import dev.cairn.search.analysis.Term.Form;
import java.util.HashMap;
import java.util.Map;

/**
 * How often each term stands in a text.
 *
 * @param length the number of words, by which BM25 discounts a long text; wholes and single characters repeat words
 */
public record TermCounts(Map<String, Integer> counts, int length) {
    public static TermCounts of(String text) {
        Map<String, Integer> counts = new HashMap<>();
        int length = 0;
        for (Term term : Analyser.terms(text)) {
            counts.merge(term.text(), 1, Integer::sum);
            if (term.form() == Form.WORD) {
                length++;
            }
        }
        return new TermCounts(counts, Math.max(length, 1));
    }

    /** As the index holds a text: with its words' stems too, if it is in another language than English. */
    public static TermCounts withStems(String text) {
        TermCounts terms = of(text);
        new TextLanguages(text).stems().forEach(stem -> terms.counts.merge(stem, 1, Integer::sum));
        return terms;
    }
}
