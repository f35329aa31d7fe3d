package dev.cairn.core.compare;

import dev.cairn.core.compare.ComparedTerm.Role;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides whether two similar texts state the same fact, and lists how they differ. When in doubt it reports a
 * difference: that only leaves a duplicate, whereas treating two facts as one would lose a fact.
 */
public final class Differences {
    /** These words only signal that a fact has changed, so they are not counted as content. */
    private static final Set<String> CHANGE_WORDS =
            Set.of("now", "still", "longer", "anymore", "instead", "现", "在", "已", "再", "了");

    private Differences() {}

    /** Lists how two similar texts differ. The set is empty if one text only restates the other. */
    public static Set<Difference> between(String a, String b) {
        return between(new ComparedText(a), new ComparedText(b));
    }

    public static Set<Difference> between(ComparedText a, ComparedText b) {
        Set<Difference> differences = EnumSet.noneOf(Difference.class);
        if (a.repeats(b) || Rephrasings.match(a, b)) {
            return differences;
        }
        if (Rephrasings.matchIgnoringSpelling(a, b)) {
            return EnumSet.of(Difference.SPELLING);
        }
        List<ComparedTerm> left = a.terms();
        List<ComparedTerm> right = b.terms();
        List<ComparedTerm> onlyLeft = missingFrom(right, left);
        List<ComparedTerm> onlyRight = missingFrom(left, right);
        if (onlyLeft.stream().anyMatch(term -> isRespelled(term, onlyLeft, onlyRight))) {
            differences.add(Difference.SPELLING);
        }
        if (!texts(left, Role.NUMBER).equals(texts(right, Role.NUMBER))
                || (has(onlyLeft, Role.UNIT) && has(onlyRight, Role.UNIT))) {
            differences.add(Difference.NUMBER);
        }
        if (hasOwnName(onlyLeft, onlyRight) || hasOwnName(onlyRight, onlyLeft) || namesSwapped(left, right)) {
            differences.add(Difference.NAME);
        }
        if (negationsDiffer(left, right) || hasOpposite(onlyLeft, onlyRight)) {
            differences.add(Difference.POLARITY);
        }
        if (!symbols(left).equals(symbols(right))) {
            differences.add(Difference.SYMBOL);
        }
        if (differences.isEmpty() && sortedWords(left).equals(sortedWords(right))) {
            differences.add(Difference.ORDER);
        }
        if (differences.isEmpty() || hasPlainWord(onlyLeft, onlyRight) || hasPlainWord(onlyRight, onlyLeft)) {
            differences.add(Difference.WORDING);
        }
        return differences;
    }

    /**
     * Whether the two texts make the same statement except for one number, name or negation. Texts that differ in two
     * places, such as "Ann lives in Paris" and "Bob lives in Rome", are unrelated facts.
     */
    public static boolean differInOneValue(ComparedText a, ComparedText b) {
        return addsOneValue(a.terms(), b.terms())
                && addsOneValue(b.terms(), a.terms())
                && between(a, b).stream()
                                .filter(difference -> difference != Difference.WORDING)
                                .count()
                        == 1;
    }

    /**
     * Whether the terms that are in {@code terms} but not in {@code others} form at most one value, such as a full name
     * or a number with its unit.
     */
    private static boolean addsOneValue(List<ComparedTerm> terms, List<ComparedTerm> others) {
        List<ComparedTerm> content = terms.stream()
                .filter(term -> !term.isGrammar() && !CHANGE_WORDS.contains(term.text()))
                .toList();
        List<ComparedTerm> own = missingFrom(others, content);
        return !hasPlainWord(own, missingFrom(terms, others)) && Collections.indexOfSubList(content, own) >= 0;
    }

    /** The share of content words that the texts have in common, from 0 to 1 (Dice's coefficient). */
    public static double overlap(String a, String b) {
        Set<String> left = content(a);
        Set<String> right = content(b);
        if (left.isEmpty() || right.isEmpty()) {
            return CanonicalText.of(a).equals(CanonicalText.of(b)) ? 1 : 0;
        }
        return 2.0 * left.stream().filter(right::contains).count() / (left.size() + right.size());
    }

    private static Set<String> content(String text) {
        return TermSplitter.of(text).stream()
                .filter(term -> !term.isGrammar())
                .map(ComparedTerm::text)
                .collect(Collectors.toSet());
    }

    private static List<ComparedTerm> missingFrom(List<ComparedTerm> other, List<ComparedTerm> terms) {
        Set<String> present = wordsOf(other);
        return terms.stream().filter(term -> !present.contains(term.text())).toList();
    }

    private static List<String> texts(List<ComparedTerm> terms, Role role) {
        return terms.stream()
                .filter(term -> term.role() == role)
                .map(ComparedTerm::text)
                .toList();
    }

    private static boolean has(List<ComparedTerm> terms, Role role) {
        return terms.stream().anyMatch(term -> term.role() == role);
    }

    private static boolean hasPlainWord(List<ComparedTerm> terms, List<ComparedTerm> others) {
        Set<String> otherWords = wordsOf(others);
        return terms.stream()
                .anyMatch(term -> term.role() == Role.WORD
                        && !term.isGrammar()
                        && !term.isSymbol()
                        && !Opposites.opposes(term.text(), otherWords)
                        && !isRespelled(term, terms, others));
    }

    private static boolean hasOwnName(List<ComparedTerm> terms, List<ComparedTerm> others) {
        return terms.stream().anyMatch(term -> term.role() == Role.NAME && !isRespelled(term, terms, others));
    }

    /**
     * Whether {@code others} has this word in another case, or with one letter changed. If the texts differ in further
     * words, only a letter added at the front counts, since a changed ending is then likely to be grammar.
     */
    private static boolean isRespelled(ComparedTerm term, List<ComparedTerm> terms, List<ComparedTerm> others) {
        String word = term.text();
        boolean alone = terms.size() == 1 && others.size() == 1;
        return others.stream()
                .anyMatch(other -> word.equalsIgnoreCase(other.text())
                        || (term.role() == Role.WORD
                                && other.role() == Role.WORD
                                && Math.min(word.length(), other.text().length()) > 1
                                && LookAlikeWords.differByOneLetter(word, other.text())
                                && !Opposites.opposes(word, Set.of(other.text()))
                                && (alone
                                        ? !word.endsWith("ed") && !other.text().endsWith("ed")
                                        : word.endsWith(other.text())
                                                || other.text().endsWith(word))));
    }

    private static List<String> symbols(List<ComparedTerm> terms) {
        return terms.stream()
                .filter(term -> term.isSymbol() && !term.isGrammar())
                .map(ComparedTerm::text)
                .toList();
    }

    private static List<String> sortedWords(List<ComparedTerm> terms) {
        return terms.stream()
                .filter(term -> term.role() != Role.SILENT)
                .map(ComparedTerm::text)
                .sorted()
                .toList();
    }

    private static boolean hasOpposite(List<ComparedTerm> terms, List<ComparedTerm> others) {
        Set<String> otherWords = wordsOf(others);
        return terms.stream()
                .anyMatch(term -> (term.role() == Role.WORD
                                || term.role() == Role.PREPOSITION
                                || term.casing() == ComparedTerm.Casing.OPENING)
                        && Opposites.opposes(term.text(), otherWords));
    }

    private static Set<String> wordsOf(List<ComparedTerm> terms) {
        return terms.stream().map(ComparedTerm::text).collect(Collectors.toSet());
    }

    private static boolean namesSwapped(List<ComparedTerm> left, List<ComparedTerm> right) {
        List<String> leftNames = texts(left, Role.NAME);
        List<String> rightNames = texts(right, Role.NAME);
        return !leftNames.equals(rightNames) && new HashSet<>(leftNames).equals(new HashSet<>(rightNames));
    }

    private static boolean negationsDiffer(List<ComparedTerm> left, List<ComparedTerm> right) {
        return texts(left, Role.NEGATION).size() != texts(right, Role.NEGATION).size();
    }
}
