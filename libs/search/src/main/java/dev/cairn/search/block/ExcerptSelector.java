package dev.cairn.search.block;

import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.search.analysis.TermCounts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shortens a text to the part that best matches a query. */
public final class ExcerptSelector {
    /** Possible excerpts are tried at least this many characters apart, which limits the work on a long text. */
    private static final int MIN_STEP = 20;

    /** An identifier weighs more than a word, because it is usually the point of the query. */
    private static final int IDENTIFIER_WEIGHT = 5;

    private final String query;

    /** The query's terms. They are computed on first use, since most texts fit whole. */
    private @Nullable List<QueryTerm> terms;

    public ExcerptSelector(String query) {
        this.query = query;
    }

    /** Returns the best-matching range of at most {@code limit} characters. In a tie the earliest range wins. */
    public TextRange best(String text, int limit) {
        TextRange best = window(text, 0, limit);
        if (best.end() == text.length()) {
            return best;
        }
        double bestWeight = weight(best.of(text));
        int step = Math.max(MIN_STEP, limit / 3);
        TextRange window = best;
        for (int from = step; from < text.length() && window.end() < text.length(); from += step) {
            window = window(text, from, limit);
            double weight = weight(window.of(text));
            if (weight > bestWeight) {
                best = window;
                bestWeight = weight;
            }
        }
        return best;
    }

    /** Returns the best excerpt in at most {@code limit} characters, with an ellipsis at each end that was cut. */
    public String marked(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        TextRange best = best(text, Math.max(0, limit - 2));
        return (best.start() > 0 ? "…" : "") + best.of(text) + (best.end() < text.length() ? "…" : "");
    }

    /** Whether the text contains a word of the query. */
    public boolean touches(String text) {
        return weight(text) > 0;
    }

    private double weight(String text) {
        if (terms == null) {
            terms = QueryTerm.of(query);
        }
        Map<String, Integer> held = TermCounts.withStems(text).counts();
        return terms.stream()
                .filter(term -> term.forms().stream().anyMatch(held::containsKey))
                .mapToDouble(term -> term.identifier() ? IDENTIFIER_WEIGHT : term.weight())
                .sum();
    }

    private static TextRange window(String text, int from, int limit) {
        int start = from == 0 ? 0 : Sentences.wordBoundary(text, 0, Math.min(from, text.length() - 1));
        while (start > 0 && start < text.length() && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        return new TextRange(
                start,
                text.length() - start <= limit ? text.length() : Sentences.wordBoundary(text, start, start + limit));
    }
}
