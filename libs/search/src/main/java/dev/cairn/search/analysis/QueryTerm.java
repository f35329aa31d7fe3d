package dev.cairn.search.analysis;

import dev.cairn.search.analysis.Term.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A distinct term of a query.
 *
 * @param weight multiplies its IDF
 */
public record QueryTerm(String text, double weight, boolean identifier) {
    /** Most single characters are half of a word that its pair already counts for. */
    private static final double CHARACTER_WEIGHT = 0.5;

    public static List<QueryTerm> of(String query) {
        List<Term> terms = Analyser.terms(query);
        // A query of one two-character word means that word: 北京 should not find 南京.
        boolean oneWord = terms.stream()
                                .filter(term -> term.form() != Form.CHARACTER)
                                .count()
                        == 1
                && terms.stream().filter(term -> term.form() == Form.CHARACTER).count() == 2;
        Map<String, QueryTerm> distinct = new LinkedHashMap<>();
        for (Term term : terms) {
            boolean character = term.form() == Form.CHARACTER;
            if (!(character && oneWord)) {
                distinct.merge(
                        term.text(),
                        new QueryTerm(term.text(), character ? CHARACTER_WEIGHT : 1, term.form() == Form.IDENTIFIER),
                        (a, b) -> new QueryTerm(a.text, Math.max(a.weight, b.weight), a.identifier || b.identifier));
            }
        }
        return List.copyOf(distinct.values());
    }
}
