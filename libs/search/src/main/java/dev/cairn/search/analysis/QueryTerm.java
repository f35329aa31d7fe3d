package dev.cairn.search.analysis;

import dev.cairn.search.analysis.Term.Form;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A distinct term of a query.
 *
 * @param stems the stems under which other forms of the word may be indexed
 * @param weight the factor by which the term's inverse document frequency (IDF) is multiplied
 */
public record QueryTerm(String text, List<String> stems, double weight, boolean identifier) {
    /**
     * The weight of a single character in a script such as Chinese. It is low, because the character is usually half of
     * a two-character word that is counted too.
     */
    private static final double CHARACTER_WEIGHT = 0.5;

    /**
     * The weight of a stop word in a language other than English. Such words are indexed rather than dropped, since a
     * short text's language is uncertain.
     */
    private static final double STOP_WORD_WEIGHT = 0.1;

    public static List<QueryTerm> of(String query) {
        TextLanguages languages = new TextLanguages(query);
        WordStemmer words = new WordStemmer();
        Map<String, List<String>> stems = new HashMap<>();
        languages.stemsToLookFor().forEach((word, found) -> stems.put(words.term(word), found));
        Set<String> stopWords =
                languages.foreignStopWords().stream().map(words::term).collect(Collectors.toSet());
        List<Term> terms = Analyser.terms(query);
        // If the query is one two-character word, its single characters are not searched for. Otherwise 北京 (Beijing)
        // would find 南京 (Nanjing).
        boolean oneWord = terms.stream()
                                .filter(term -> term.form() != Form.CHARACTER)
                                .count()
                        == 1
                && terms.stream().filter(term -> term.form() == Form.CHARACTER).count() == 2;
        Map<String, QueryTerm> distinct = new LinkedHashMap<>();
        for (Term term : terms) {
            boolean character = term.form() == Form.CHARACTER;
            if (!(character && oneWord)) {
                boolean identifier = term.form() == Form.IDENTIFIER;
                double weight = stopWords.contains(term.text()) ? STOP_WORD_WEIGHT : 1;
                distinct.merge(
                        term.text(),
                        new QueryTerm(
                                term.text(),
                                identifier ? List.of() : stems.getOrDefault(term.text(), List.of()),
                                character ? CHARACTER_WEIGHT : weight,
                                identifier),
                        (a, b) -> new QueryTerm(
                                a.text, a.stems, Math.max(a.weight, b.weight), a.identifier || b.identifier));
            }
        }
        return List.copyOf(distinct.values());
    }

    /** Returns the text and the stems. An index entry that contains any of them matches this term. */
    public List<String> forms() {
        return Stream.concat(Stream.of(text), stems.stream()).toList();
    }
}
