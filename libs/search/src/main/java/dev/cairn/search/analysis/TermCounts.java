package dev.cairn.search.analysis;

import dev.cairn.search.analysis.Term.Form;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The terms of a text, with the number of times that each occurs.
 *
 * @param length the number of words, which BM25 uses; compounds, identifiers and single characters are not counted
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

    /** Returns the text's terms, each once. */
    public static Set<String> distinct(String text) {
        return of(text).counts.keySet();
    }

    /** Counts terms as the index stores them, which includes word stems for languages other than English. */
    public static TermCounts withStems(String text) {
        TermCounts terms = of(text);
        new TextLanguages(text).stems().forEach(stem -> terms.counts.merge(stem, 1, Integer::sum));
        return terms;
    }
}
