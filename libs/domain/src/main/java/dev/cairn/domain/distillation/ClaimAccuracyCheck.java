package dev.cairn.domain.distillation;

import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.compare.ParaphraseComparison;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.text.NumberExtractor;
import dev.cairn.core.text.Sentences;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Pattern;

/** Compares a claim with its evidence, in what code can compare: figures, negation and which words are kept. */
public final class ClaimAccuracyCheck {
    /**
     * Below this overlap the claim and the quote are about different things, so a "not" in one of them is no
     * contradiction.
     */
    private static final double SAME_STATEMENT = 0.7;

    private static final Set<Difference> ALTERING =
            Set.of(Difference.POLARITY, Difference.SPELLING, Difference.SYMBOL, Difference.ORDER);
    /** A claim may give in digits what was said in words. */
    private static final Pattern SPELLED_NUMBER = PhrasePattern.of(
            "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(twen|thir|for|fif|six|seven|eigh"
                    + "|nine)ty|hundred|thousand|million|dozen|half|twice|noon|midnight|\\d+ ?(k|m|am|pm)",
            "[两二三四五六七八九十百千万半]");

    private ClaimAccuracyCheck() {}

    /**
     * Judges one claim.
     *
     * @param quoted the words that the claim rests on
     * @param cited all the turns that it cites, from which it may take further particulars
     */
    static Completeness of(ProposedMemory claim, String quoted, String cited) {
        if (contradicts(claim.content(), quoted, cited)) {
            return Completeness.MISMATCH;
        }
        boolean keepsFigures = NumberExtractor.in(claim.content() + " " + claim.detail())
                .containsAll(NumberExtractor.besidesDates(quoted));
        boolean keepsWords = new ParaphraseComparison(quoted, claim.content() + " " + claim.detail()).keepsEveryWord();
        return keepsFigures && keepsWords && !claim.completeness().equalsIgnoreCase(Completeness.GIST.label())
                ? Completeness.COMPLETE
                : Completeness.GIST;
    }

    /** Whether the content gives a figure that its turns do not, or alters what the quoted words say. */
    public static boolean contradicts(String content, String quoted, String cited) {
        Set<String> said = NumberExtractor.in(cited);
        boolean otherFigure = !said.containsAll(NumberExtractor.besidesDates(content))
                && !SPELLED_NUMBER.matcher(quoted).find();
        // A quote may begin just after the "not" of its sentence.
        boolean cutShort = Sentences.of(cited).stream()
                .filter(sentence -> sentence.contains(quoted))
                .limit(1)
                .anyMatch(sentence -> new ParaphraseComparison(sentence, content).reverses());
        return otherFigure || cutShort || alters(quoted, content);
    }

    /** Whether a text that should say the same as the original denies it, or changes a word that matters. */
    public static boolean alters(String original, String text) {
        Set<Difference> differences = Differences.between(text, original);
        if (differences.isEmpty()) {
            return false;
        }
        ParaphraseComparison retelling = new ParaphraseComparison(original, text);
        return retelling.reverses()
                || retelling.miscopies()
                || (Differences.overlap(text, original) >= SAME_STATEMENT
                        && !Collections.disjoint(differences, ALTERING));
    }
}
