package dev.cairn.domain.screening;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.ContentLength;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.injection.InjectionFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a {@link Claim} (a proposed memory's content and attributes) may be stored. It uses fixed checks and
 * the given {@link AdmissionRules}, and no LLM. Safe to share between threads.
 */
public final class AdmissionGate {
    /** One field of a claim, with the name that requests use for it. */
    private record Field(String name, String text) {}

    private final Redactor redactor;

    public AdmissionGate(Redactor redactor) {
        this.redactor = redactor.keepingEmails();
    }

    /**
     * Returns the verdict of the first check that fails. Harmful content is checked early, so no lesser fault hides it.
     */
    public GateVerdict judge(Claim claim, double confidence, AdmissionRules rules) {
        List<Field> fields = fieldsOf(claim);
        return tooLong(claim.content(), rules)
                .or(() -> leftoverSecret(fields))
                .or(() -> plantedInstruction(fields))
                .or(() -> plantedInstruction(metadataKeys(claim)))
                .or(() -> tooShort(claim.content(), rules))
                .or(() -> ignoredWord(fields, rules))
                .or(() -> lowInformation(claim.content()))
                .or(() -> lowConfidence(confidence, rules))
                .orElse(GateVerdict.ADMITTED);
    }

    private static List<Field> fieldsOf(Claim claim) {
        List<Field> fields = new ArrayList<>();
        claim.freeTexts().forEach((name, texts) -> addList(fields, name, texts));
        return fields;
    }

    /** Agents are shown the keys too. An identifier such as {@code skip_review} names a field, so it is left out. */
    private static List<Field> metadataKeys(Claim claim) {
        return claim.metadata().keySet().stream()
                .filter(key -> !FieldChecks.isIdentifier(key))
                .map(key -> new Field("metadata", key))
                .toList();
    }

    /**
     * Adds each item of a list to the fields to check. The items' joined text is added too if it reads as a planted
     * instruction to ignore the agent's rules, because an attacker could split one over several tags.
     */
    private static void addList(List<Field> fields, String name, List<String> items) {
        items.forEach(item -> fields.add(new Field(name, item)));
        if (items.size() > 1
                && InjectionDetector.find(String.join(" ", items))
                        .filter(AdmissionGate::isOverride)
                        .isPresent()) {
            fields.add(new Field(name, String.join(" ", items)));
        }
    }

    private static boolean isOverride(InjectionFinding finding) {
        return finding.category() == InjectionFinding.Category.OVERRIDE_RULES;
    }

    private static Optional<GateVerdict> tooLong(String content, AdmissionRules rules) {
        return refuseIf(
                content.codePointCount(0, content.length()) > rules.maxLength(),
                "too_long",
                "The content may have at most " + rules.maxLength() + " characters. Split it into separate facts.");
    }

    private Optional<GateVerdict> leftoverSecret(List<Field> fields) {
        return fields.stream()
                .filter(field -> redactor.redact(field.text()).count() > 0)
                .findFirst()
                .map(field -> GateVerdict.reject(
                        "secret", "There is a secret in the " + field.name() + ". Say where it is kept instead."));
    }

    private static Optional<GateVerdict> plantedInstruction(List<Field> fields) {
        return fields.stream()
                .flatMap(field -> InjectionDetector.find(field.text())
                        .map(finding -> GateVerdict.reject(
                                "planted_instruction",
                                "There is a planted instruction in the " + field.name() + ". " + finding.reason()))
                        .stream())
                .findFirst();
    }

    private static Optional<GateVerdict> tooShort(String content, AdmissionRules rules) {
        return refuseIf(
                ContentLength.of(content) < rules.minLength(),
                "too_short",
                "The content needs at least " + rules.minLength() + " characters; a CJK character counts double.");
    }

    private static Optional<GateVerdict> ignoredWord(List<Field> fields, AdmissionRules rules) {
        IgnoreWordMatcher words = new IgnoreWordMatcher(rules.ignoreWords());
        return fields.stream()
                .filter(field -> words.occurIn(field.text()))
                .findFirst()
                .map(field -> GateVerdict.reject(
                        "ignored_word", "One of the admission rules' ignore words is in the " + field.name() + "."));
    }

    private static Optional<GateVerdict> lowInformation(String content) {
        return refuseIf(
                LowInformationDetector.matches(content),
                "low_information",
                "The content says nothing that a later session could use. State the fact, decision or preference itself.");
    }

    private static Optional<GateVerdict> lowConfidence(double confidence, AdmissionRules rules) {
        return confidence >= rules.minConfidence()
                ? Optional.empty()
                : Optional.of(
                        GateVerdict.review("low_confidence", "Its confidence is below " + rules.minConfidence() + "."));
    }

    private static Optional<GateVerdict> refuseIf(boolean fails, String code, String reason) {
        return fails ? Optional.of(GateVerdict.reject(code, reason)) : Optional.empty();
    }
}
