package dev.cairn.core.evolve;

import dev.cairn.core.gate.Difference;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.gate.compare.Term;
import dev.cairn.core.gate.compare.Wording;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How one text stands to another that it might be merged with, as far as rules can tell. */
public enum Likeness {
    /** They say the same. */
    RESTATES,
    /** It has all of the other's words, in their order, and some more. */
    EXTENDS,
    /** Other words, which may be synonyms or another fact. */
    REWORDS,
    /** Another number, name or polarity: never the same fact. */
    DIFFERS;

    /** Words that announce a note and say nothing themselves. */
    private static final Pattern LEAD_IN = Pattern.compile(
            "^\\s*(?:(?:please )?(?:note|remember)(?: that |\\s*[:,])|(?:fyi|reminder|for the record)\\s*[:,]"
                    + "|请?(?:注意|记住|备注)\\s*[:：,，])\\s*",
            Pattern.CASE_INSENSITIVE);

    /** What is compared of a text. */
    public static Wording read(String text) {
        return new Wording(LEAD_IN.matcher(text).replaceFirst(""));
    }

    public static Likeness of(String text, String other) {
        return of(read(text), read(other));
    }

    public static Likeness of(Wording left, Wording right) {
        Set<Difference> differences = Differences.between(left, right);
        if (differences.isEmpty()) {
            return RESTATES;
        }
        if (!differences.equals(Set.of(Difference.WORDING))) {
            return DIFFERS;
        }
        return holdsInOrder(words(left), words(right)) ? EXTENDS : REWORDS;
    }

    private static List<String> words(Wording wording) {
        return wording.terms().stream()
                .filter(term -> term.role() != Term.Role.SILENT)
                .map(Term::text)
                .toList();
    }

    private static boolean holdsInOrder(List<String> longer, List<String> shorter) {
        int found = 0;
        for (String word : longer) {
            if (found < shorter.size() && word.equals(shorter.get(found))) {
                found++;
            }
        }
        return found == shorter.size() && longer.size() > found;
    }
}
