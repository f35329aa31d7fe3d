package dev.cairn.core.compare;

import dev.cairn.core.compare.ComparedTerm.Casing;
import dev.cairn.core.compare.ComparedTerm.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Matches sentences that differ only by a change of word order that is known to keep the meaning, such as passive for
 * active. Any other change of order counts as a different fact.
 */
public final class Rephrasings {
    /**
     * Texts with more terms than this are not reordered, because moving a phrase between their clauses could change the
     * meaning.
     */
    private static final int LONGEST_SENTENCE = 24;

    private static final List<UnaryOperator<List<ComparedTerm>>> MOVES =
            List.of(Rephrasings::ownerFirst, Rephrasings::active, Rephrasings::sidesSwapped);

    private Rephrasings() {}

    /** Whether the two texts can be reordered into the same words, with the same spelling. */
    public static boolean match(ComparedText left, ComparedText right) {
        boolean caseless = left.dropsCaseOf(right) || right.dropsCaseOf(left);
        return match(left, right, (term, other) -> writtenAlike(term, other, caseless));
    }

    /** Like {@link #match}, but ignores differences of case and of a final s. */
    public static boolean matchIgnoringSpelling(ComparedText left, ComparedText right) {
        return match(left, right, (term, other) -> true);
    }

    private static boolean match(ComparedText left, ComparedText right, BiPredicate<ComparedTerm, ComparedTerm> alike) {
        return left.forms().stream()
                .anyMatch(form -> right.forms().stream().anyMatch(other -> same(form, other, alike)));
    }

    /**
     * Whether two matching terms are also spelled alike. Case matters, except for a sentence's first letter or if
     * {@code caseless} is set, and always in code. A final s matters ("http" and "https"), except on a common word that
     * starts a sentence ("Prefers tabs" and "Prefer tabs").
     */
    private static boolean writtenAlike(ComparedTerm a, ComparedTerm b, boolean caseless) {
        if (a.role() == Role.BE || b.role() == Role.BE || a.written().equals(b.written())) {
            return true;
        }
        if (a.casing() == Casing.EXACT || b.casing() == Casing.EXACT) {
            return false;
        }
        if (!a.written().equalsIgnoreCase(b.written())) {
            return a.casing() == Casing.OPENING && TermSplitter.COMMON.contains(a.text()) && a.is(b.text());
        }
        boolean opens = a.casing() == Casing.OPENING || b.casing() == Casing.OPENING;
        return caseless || (opens && a.written().substring(1).equals(b.written().substring(1)));
    }

    static List<List<ComparedTerm>> formsOf(List<ComparedTerm> terms) {
        List<List<ComparedTerm>> forms = new ArrayList<>(List.of(terms));
        if (terms.size() <= LONGEST_SENTENCE) {
            forms.addAll(AdverbialPhrases.moved(terms));
            for (UnaryOperator<List<ComparedTerm>> move : MOVES) {
                forms.addAll(forms.stream()
                        .map(move)
                        .filter(form -> !forms.contains(form))
                        .toList());
            }
        }
        return forms.stream().map(Rephrasings::compared).toList();
    }

    /** Drops articles and other uncompared terms, and joins "is using" into the single term "using". */
    private static List<ComparedTerm> compared(List<ComparedTerm> terms) {
        List<ComparedTerm> kept = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            ComparedTerm term = terms.get(i);
            if (term.role() == Role.WORD
                    && term.text().endsWith("ing")
                    && i > 0
                    && terms.get(i - 1).role() == Role.BE) {
                kept.set(kept.size() - 1, new ComparedTerm(term.text(), Role.BE));
            } else if (term.role() != Role.SILENT) {
                kept.add(term);
            }
        }
        return kept;
    }

    private static boolean same(
            List<ComparedTerm> left, List<ComparedTerm> right, BiPredicate<ComparedTerm, ComparedTerm> alike) {
        return !left.isEmpty()
                && left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(i -> (same(left.get(i), right.get(i)) || same(right.get(i), left.get(i)))
                                && alike.test(left.get(i), right.get(i)));
    }

    private static boolean same(ComparedTerm term, ComparedTerm other) {
        if (term.role() == Role.BE && other.role() == Role.WORD) {
            return Inflections.isProgressiveOf(term.text(), other.text());
        }
        // Also match a supposed name to the same ordinary word without its final s ("Tabs" and "tab"). The s was kept
        // only because the capital suggested a name.
        return term.is(other.text())
                || (other.role() == Role.WORD && term.role() == Role.NAME && other.is(Inflections.plain(term.text())));
    }

    /** Rewrites "the owner of billing is" as "billing's owner is". */
    private static List<ComparedTerm> ownerFirst(List<ComparedTerm> terms) {
        int of = indexOf(terms, term -> term.is("of"));
        int be = indexOf(terms, term -> term.role() == Role.BE);
        if (of < 1 || be < of || !terms.get(0).is("the")) {
            return terms;
        }
        List<ComparedTerm> possessive = List.of(new ComparedTerm("'s", Role.SILENT));
        return joined(terms.subList(of + 1, be), possessive, terms.subList(0, of), terms.subList(be, terms.size()));
    }

    /** Rewrites "billing is owned by Ana" as "Ana is owning billing", which matches "Ana owns billing". */
    private static List<ComparedTerm> active(List<ComparedTerm> terms) {
        int be = indexOf(terms, term -> term.role() == Role.BE);
        if (be < 1 || be + 3 >= terms.size() || !terms.get(be + 2).is("by")) {
            return terms;
        }
        return Inflections.progressiveOfParticiple(terms.get(be + 1).text())
                .map(verb -> List.of(terms.get(be), new ComparedTerm(verb, Role.WORD)))
                .map(verb -> joined(terms.subList(be + 3, terms.size()), verb, terms.subList(0, be)))
                .orElse(terms);
    }

    /**
     * Rewrites "the database is PostgreSQL" as "PostgreSQL is the database". The sides of "is" can be swapped only if
     * the subject is definite.
     */
    private static List<ComparedTerm> sidesSwapped(List<ComparedTerm> terms) {
        int be = indexOf(terms, term -> term.role() == Role.BE);
        if (be < 1) {
            return terms;
        }
        List<ComparedTerm> subject = terms.subList(0, be);
        List<ComparedTerm> value = terms.subList(be + 1, terms.size());
        boolean definite =
                subject.stream().anyMatch(term -> term.is("the") || term.is("'s") || term.is("our") || term.is("my"));
        boolean named = value.stream()
                        .allMatch(term ->
                                term.role() == Role.NAME || term.role() == Role.NUMBER || term.role() == Role.UNIT)
                || value.size() == 1;
        return definite && named ? joined(value, List.of(terms.get(be)), subject) : terms;
    }

    private static int indexOf(List<ComparedTerm> terms, Predicate<ComparedTerm> test) {
        return IntStream.range(0, terms.size())
                .filter(i -> test.test(terms.get(i)))
                .findFirst()
                .orElse(-1);
    }

    @SafeVarargs
    private static List<ComparedTerm> joined(List<ComparedTerm>... parts) {
        List<ComparedTerm> all = new ArrayList<>();
        for (List<ComparedTerm> part : parts) {
            all.addAll(part);
        }
        return all;
    }
}
