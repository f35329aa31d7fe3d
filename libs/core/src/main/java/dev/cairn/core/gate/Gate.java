package dev.cairn.core.gate;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.redact.Redactor;

/** Decides, by rules alone, whether a claim may become a memory. */
public final class Gate {
    private final Redactor redactor;

    public Gate(Redactor redactor) {
        this.redactor = redactor;
    }

    public Verdict judge(Claim claim, double confidence, AdmissionRules rules) {
        String content = claim.content();
        if (ContentLength.of(content) < rules.minLength()) {
            return Verdict.reject("too_short", "The content needs at least " + rules.minLength() + " characters.");
        }
        if (content.codePointCount(0, content.length()) > rules.maxLength()) {
            return Verdict.reject("too_long", "The content may have at most " + rules.maxLength() + " characters.");
        }
        if (redactor.redact(content).count() > 0) {
            return Verdict.reject("secret", "The content holds a secret.");
        }
        return PlantedInstructions.find(content)
                .map(finding -> Verdict.reject("planted_instruction", finding.reason()))
                .orElse(
                        confidence < rules.minConfidence()
                                ? Verdict.review("low_confidence", "Its confidence is low.")
                                : Verdict.ADMITTED);
    }
}
