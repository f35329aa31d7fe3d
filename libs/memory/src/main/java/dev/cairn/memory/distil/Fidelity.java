package dev.cairn.memory.distil;

import dev.cairn.core.gate.Difference;
import dev.cairn.core.gate.Differences;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.text.Numbers;
import java.util.Set;
import java.util.regex.Pattern;

/** Compares a claim with its evidence, in the two things that code can compare: figures and negation. */
public final class Fidelity {
    /** Below this the two say different things anyway, and a "not" in one of them belongs to something else. */
    private static final double SAME_STATEMENT = 0.7;

    /** A claim may give in digits what was said in words. */
    private static final Pattern SPELLED_NUMBER = Wording.phrases(
            "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|(twen|thir|for|fif|six|seven|eigh"
                    + "|nine)ty|hundred|thousand|million|dozen|half|twice|noon|midnight|\\d+ ?(k|m|am|pm)",
            "[两二三四五六七八九十百千万半]");

    private Fidelity() {}

    /**
     * Judges one claim.
     *
     * @param quoted the words that the claim rests on
     * @param cited all the turns that it cites, from which it may take further particulars
     */
    static Completeness of(Proposal claim, String quoted, String cited) {
        if (contradicts(claim.content(), quoted, cited)) {
            return Completeness.MISMATCH;
        }
        boolean keepsFigures =
                Numbers.in(claim.content() + " " + claim.detail()).containsAll(Numbers.besidesDates(quoted));
        return keepsFigures && !claim.completeness().equalsIgnoreCase(Completeness.GIST.label())
                ? Completeness.COMPLETE
                : Completeness.GIST;
    }

    /** Whether the content gives a figure that its turns do not, or denies what the quoted words say. */
    public static boolean contradicts(String content, String quoted, String cited) {
        Set<String> said = Numbers.in(cited);
        boolean otherFigure = !said.containsAll(Numbers.besidesDates(content))
                && !SPELLED_NUMBER.matcher(quoted).find();
        boolean otherPolarity = Differences.overlap(content, quoted) >= SAME_STATEMENT
                && Differences.between(content, quoted).contains(Difference.POLARITY);
        return otherFigure || otherPolarity;
    }
}
