package dev.cairn.domain.evolve;

import dev.cairn.core.compare.ComparedTerm;
import dev.cairn.core.compare.ComparedText;
import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How two texts that might be merged compare, as far as rules can tell. */
public enum MergeSimilarity {
    /** The texts say the same thing. */
    RESTATES,
    /**
     * One text is the other with a word or two added, dropped or replaced. Their vectors are close whatever those words
     * mean.
     */
    VARIES,
    /** The texts use different words, which may be synonyms or may state another fact. */
    REWORDS,
    /**
     * The texts differ in a number, name, negation, spelling, symbol or word order, so they are never the same fact.
     */
    DIFFERS;

    private static final int FEW_WORDS = 2;

    /** Matches the words that only introduce a note and add nothing to its meaning. */
    private static final Pattern LEAD_IN = Pattern.compile(
            "^\\s*(?:(?:please )?(?:note|remember)(?: that |\\s*[:,])|(?:fyi|reminder|for the record)\\s*[:,]"
                    + "|请?(?:注意|记住|备注)\\s*[:：,，])\\s*",
            Pattern.CASE_INSENSITIVE);

    /** Prepares a text for comparison. */
    public static ComparedText read(String text) {
        return new ComparedText(LEAD_IN.matcher(text).replaceFirst(""));
    }

    public static MergeSimilarity of(String text, String other) {
        return of(read(text), read(other));
    }

    public static MergeSimilarity of(ComparedText left, ComparedText right) {
        Set<Difference> differences = Differences.between(left, right);
        if (differences.isEmpty()) {
            return RESTATES;
        }
        if (!differences.equals(Set.of(Difference.WORDING))) {
            return DIFFERS;
        }
        return Math.max(lacking(left, right), lacking(right, left)) <= FEW_WORDS
                        || lacking(left, right) == 0
                        || lacking(right, left) == 0
                ? VARIES
                : REWORDS;
    }

    /** Returns whether the text has every word of the other, and more. */
    public static boolean isFuller(String text, String other) {
        return lacking(read(other), read(text)) == 0 && lacking(read(text), read(other)) > 0;
    }

    /** Counts the words of the first text that the second lacks. */
    private static long lacking(ComparedText one, ComparedText other) {
        Set<String> present = other.terms().stream().map(ComparedTerm::text).collect(Collectors.toSet());
        return one.terms().stream()
                .filter(term -> term.role() != ComparedTerm.Role.SILENT && !present.contains(term.text()))
                .count();
    }
}
