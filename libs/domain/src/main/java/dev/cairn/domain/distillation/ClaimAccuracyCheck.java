package dev.cairn.domain.distillation;

import dev.cairn.core.compare.Difference;
import dev.cairn.core.compare.Differences;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.text.Sentences;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks that a claim (the text of a proposed memory) agrees with the turns that it cites in numbers, negation and
 * wording. It uses no LLM.
 */
public final class ClaimAccuracyCheck {
    /**
     * The least word overlap at which two texts count as the same statement. Below it they are taken to be about
     * different things, so a "not" in only one of them is no contradiction.
     */
    private static final double SAME_STATEMENT = 0.7;

    private static final Set<Difference> ALTERING =
            Set.of(Difference.POLARITY, Difference.SPELLING, Difference.SYMBOL, Difference.ORDER);
    /** Matches a number written in words, which a claim may repeat in digits. */
    private static final Pattern SPELLED_NUMBER = PhrasePattern.of(
            "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(twen|thir|for|fif|six|seven|eigh"
                    + "|nine)ty|hundred|thousand|million|dozen|half|twice|noon|midnight|\\d+ ?(k|m|am|pm)",
            "[两二三四五六七八九十百千万半]");

    private static final Pattern LIST_MARK = Pattern.compile("(?<=^|[\\n.:;。：；])\\s*\\(?\\d{1,2}[.)、](?!\\d)");

    private ClaimAccuracyCheck() {}

    /**
     * Rates how completely and accurately a claim repeats its evidence.
     *
     * @param quoted the passage that supports the claim
     * @param cited the text of all cited turns, from which the claim may take further details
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

    /** Returns whether the content has a number that the cited turns lack, or changes the meaning of the quote. */
    public static boolean contradicts(String content, String quoted, String cited) {
        Set<String> said = NumberExtractor.in(cited);
        boolean otherFigure = !said.containsAll(NumberExtractor.besidesDates(content))
                && !SPELLED_NUMBER.matcher(quoted).find();
        // Also compare with the whole sentence around the quote, since the quote may have left out a "not".
        boolean cutShort = Sentences.of(cited).stream()
                .filter(sentence -> sentence.contains(quoted))
                .limit(1)
                .anyMatch(sentence -> new ParaphraseComparison(sentence, content).reversesMeaning());
        return otherFigure || cutShort || alters(quoted, content);
    }

    /** Returns whether a paraphrase negates the original text, or changes a word that matters. */
    public static boolean alters(String original, String text) {
        Set<Difference> differences = Differences.between(text, original);
        if (differences.isEmpty()) {
            return false;
        }
        ParaphraseComparison comparison = new ParaphraseComparison(original, text);
        return comparison.reversesMeaning()
                || comparison.isAlteredCopy()
                || (Differences.overlap(text, original) >= SAME_STATEMENT
                        && !Collections.disjoint(differences, ALTERING));
    }

    /**
     * Returns whether every number in the text, apart from a list's numbering, occurs in the sources. A made-up number
     * is the only invention by a model that code can detect for certain.
     */
    public static boolean hasOnlyNumbersFrom(String text, String sources) {
        return NumberExtractor.in(sources)
                .containsAll(
                        NumberExtractor.besidesDates(LIST_MARK.matcher(text).replaceAll(" ")));
    }
}
