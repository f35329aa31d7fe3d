package dev.cairn.domain.distillation;

import dev.cairn.core.compare.ComparedTerm;
import dev.cairn.core.compare.ComparedTerm.Role;
import dev.cairn.core.compare.LookAlikeWords;
import dev.cairn.core.compare.Opposites;
import dev.cairn.core.compare.TermSplitter;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Compares what was said with a paraphrase of it, to catch paraphrases that change the meaning. */
final class ParaphraseComparison {
    /**
     * The most words that a paraphrase may drop and still count as an altered copy. It is two, because a dropped
     * negation can be two words, as in "ne … pas".
     */
    private static final int LONGEST_NEGATION = 2;
    /** A paraphrase may leave out these words, which only refer to the speaker or the moment of speaking. */
    private static final Set<String> SPEAKER_WORDS =
            Set.of("i", "we", "you", "my", "our", "now", "still", "also", "just", "so");

    private final List<ComparedTerm> original;
    private final List<ComparedTerm> paraphrase;

    ParaphraseComparison(String original, String paraphrase) {
        this.original = words(original);
        this.paraphrase = words(paraphrase);
    }

    private static List<ComparedTerm> words(String text) {
        return TermSplitter.of(text).stream()
                .filter(term -> term.role() != Role.SILENT && term.role() != Role.BE)
                .toList();
    }

    /** Whether one text negates a word that the other affirms, or makes an exception that the other lacks. */
    boolean reversesMeaning() {
        return hasUnmatchedNegation(original, paraphrase) || hasUnmatchedNegation(paraphrase, original);
    }

    /**
     * Whether the paraphrase copies the original, except that one word became a similar word, or that one or two words
     * were dropped. Dropping grammar, {@link #SPEAKER_WORDS} or a first word like "Well," does not count. Since nothing
     * else was reworded, such a change is treated as an error and not as style, in any language.
     */
    boolean isAlteredCopy() {
        List<ComparedTerm> from = withoutPunctuation(original);
        List<ComparedTerm> to = withoutPunctuation(paraphrase);
        if (from.size() == to.size()) {
            int[] changed = IntStream.range(0, from.size())
                    .filter(at -> !from.get(at).is(to.get(at).text()))
                    .toArray();
            return changed.length == 1
                    && shareThreeLetters(
                            from.get(changed[0]).text(), to.get(changed[0]).text());
        }
        int kept = 0;
        boolean matters = false;
        for (ComparedTerm term : from) {
            if (kept < to.size() && term.is(to.get(kept).text())) {
                kept++;
            } else {
                int next = original.indexOf(term) + 1;
                boolean leadIn = kept == 0
                        && next < original.size()
                        && original.get(next).isPunctuation();
                matters |= !leadIn && !term.isGrammar() && !SPEAKER_WORDS.contains(term.text());
            }
        }
        return matters && kept == to.size() && from.size() - kept <= LONGEST_NEGATION;
    }

    /**
     * Whether the paraphrase keeps each word of the original, apart from grammar and {@link #SPEAKER_WORDS}. A single
     * word may be replaced by a new one, but two in a row may not, and nor may a symbol.
     */
    boolean keepsEveryWord() {
        List<ComparedTerm> from = withoutPunctuation(original);
        List<ComparedTerm> to = withoutPunctuation(paraphrase);
        int place = -1;
        int missing = 0;
        for (ComparedTerm term : from) {
            int found = indexOf(to, term);
            if (found >= 0) {
                place = found;
                missing = 0;
            } else if (!term.isGrammar() && !SPEAKER_WORDS.contains(term.text())) {
                missing += Character.isIdeographic(term.text().codePointAt(0)) ? 1 : 2;
                boolean replaced = place + 1 < to.size() && indexOf(from, to.get(place + 1)) < 0;
                if (!replaced || missing > 2 || term.isSymbol()) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean hasUnmatchedNegation(List<ComparedTerm> terms, List<ComparedTerm> others) {
        List<ComparedTerm> affirmed =
                others.stream().filter(term -> indexOf(terms, term) < 0).toList();
        return IntStream.range(0, terms.size()).anyMatch(at -> {
            ComparedTerm term = terms.get(at);
            if (term.role() != Role.NEGATION) {
                return false;
            }
            boolean exception = TermSplitter.isException(term);
            return others.stream()
                            .noneMatch(other ->
                                    other.role() == Role.NEGATION && (!exception || TermSplitter.isException(other)))
                    && affirmed.stream().noneMatch(other -> Opposites.isNegative(other.text()))
                    && negatedWords(terms, at, exception).stream()
                            .anyMatch(word -> indexOf(others, word) >= 0
                                    && (exception
                                            || terms.stream()
                                                            .filter(same -> same.is(word.text()))
                                                            .count()
                                                    == 1));
        });
    }

    /**
     * Returns the words that a negation applies to: the next word, or the previous words if the negation ends its
     * clause or is a word such as "except".
     */
    private static List<ComparedTerm> negatedWords(List<ComparedTerm> terms, int at, boolean exception) {
        boolean last = at + 1 == terms.size() || terms.get(at + 1).isPunctuation();
        if (!last && !exception) {
            return List.of(terms.get(at + 1));
        }
        return withoutPunctuation(terms.subList(Math.max(0, at - (exception ? 3 : 2)), at));
    }

    private static boolean shareThreeLetters(String a, String b) {
        return LookAlikeWords.differByOneLetter(a, b)
                || IntStream.rangeClosed(3, a.length()).anyMatch(end -> b.contains(a.substring(end - 3, end)));
    }

    private static List<ComparedTerm> withoutPunctuation(List<ComparedTerm> terms) {
        return terms.stream().filter(term -> !term.isPunctuation()).toList();
    }

    private static int indexOf(List<ComparedTerm> terms, ComparedTerm word) {
        return IntStream.range(0, terms.size())
                .filter(at -> LookAlikeWords.shareStem(terms.get(at).text(), word.text()))
                .findFirst()
                .orElse(-1);
    }
}
