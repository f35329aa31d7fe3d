package dev.cairn.core.gate;

/**
 * The gate's answer.
 *
 * @param code stable and countable, such as {@code too_short}
 * @param reason a sentence for the writer; it quotes nothing from the claim
 */
public record Verdict(Decision decision, String code, String reason) {
    public static final Verdict ADMITTED = new Verdict(Decision.ADMIT, "admitted", "The memory passed every check.");

    static Verdict reject(String code, String reason) {
        return new Verdict(Decision.REJECT, code, reason);
    }

    public static Verdict review(String code, String reason) {
        return new Verdict(Decision.REVIEW, code, reason);
    }
}
