package dev.cairn.domain.screening;

/**
 * The admission gate's decision on a proposed memory.
 *
 * @param code a stable code for the reason, such as {@code too_short}
 * @param reason an explanation for the writer, which quotes nothing from the memory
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
