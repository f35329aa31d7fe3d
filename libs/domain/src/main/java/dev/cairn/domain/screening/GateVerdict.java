package dev.cairn.domain.screening;

/**
 * The gate's answer.
 *
 * @param code stable and countable, such as {@code too_short}
 * @param reason a sentence for the writer; it quotes nothing from the claim
 */
public record GateVerdict(GateDecision decision, String code, String reason) {
    public static final GateVerdict ADMITTED =
            new GateVerdict(GateDecision.ADMIT, "admitted", "The memory passed every check.");

    static GateVerdict reject(String code, String reason) {
        return new GateVerdict(GateDecision.REJECT, code, reason);
    }

    public static GateVerdict review(String code, String reason) {
        return new GateVerdict(GateDecision.REVIEW, code, reason);
    }
}
