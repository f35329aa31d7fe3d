package dev.cairn.domain.screening;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads, changes and tries out a space's admission rules, which limit what may become a memory. */
@Singleton
public class AdmissionRulesService {
    private static final int MAX_SAMPLES = 1000;
    private static final int VERSIONS_SHOWN = 100;

    private final ScreeningService screeningService;
    private final AdmissionRulesRepository repository;
    private final Redactor redactor;
    private final AuditLog audit;

    AdmissionRulesService(
            ScreeningService screeningService, AdmissionRulesRepository repository, Redactor redactor, AuditLog audit) {
        this.screeningService = screeningService;
        this.repository = repository;
        this.redactor = redactor;
        this.audit = audit;
    }

    /** The effective admission rules of a scope, and the versions of its own rules, newest first. */
    public record Rules(
            String scope, int version, AdmissionRules effective, List<AdmissionRulesRepository.Stated> versions) {}

    /**
     * The result of trying the rules on one sample text. {@code planted} means that search would withhold the text as a
     * planted instruction, and {@code redactions} counts the secrets that were removed from it.
     */
    public record Trial(@JsonUnwrapped GateVerdict verdict, boolean planted, int redactions) {}

    public Rules read(Space space, Scope scope) {
        List<AdmissionRulesRepository.Stated> versions = repository.versions(space.id(), scope, VERSIONS_SHOWN);
        return new Rules(
                scope.name(),
                versions.isEmpty() ? 0 : versions.get(0).version(),
                screeningService.rules(space.id(), scope),
                versions);
    }

    @Transactional
    public Rules change(
            Caller caller,
            @Nullable String spaceName,
            Scope scope,
            AdmissionRuleOverrides stated,
            @Nullable Integer expectedVersion) {
        Space space = caller.administered(spaceName);
        caller.requirePerson("change admission rules");
        AdmissionRuleOverrides rules = checked(stated);
        int current = read(space, scope).version();
        if ((expectedVersion != null && expectedVersion != current)
                || !repository.add(space.id(), scope, current + 1, rules, caller.userId())) {
            throw CairnException.conflict(
                    "version_conflict", "The rules have changed; read them again, then repeat the change.");
        }
        audit.record(space.id(), caller.userId(), "admission.changed", current + 1);
        return read(space, scope);
    }

    /**
     * Puts each sample text through the admission gate, under the current rules or under {@code proposed} if given.
     * Stores nothing.
     */
    public List<Trial> dryRun(
            Space space,
            Scope scope,
            @Nullable AdmissionRuleOverrides proposed,
            @Nullable List<@Nullable String> samples,
            @Nullable Double confidence) {
        if (samples == null || samples.isEmpty() || samples.size() > MAX_SAMPLES) {
            throw CairnException.invalid("invalid_samples", "samples must hold 1 to " + MAX_SAMPLES + " texts.");
        }
        AdmissionRules rules = proposed == null
                ? screeningService.rules(space.id(), scope)
                : screeningService.rules(space.id(), scope, proposed);
        return samples.stream()
                .map(sample -> redactor.redact(Objects.requireNonNullElse(sample, "")))
                .map(sample -> new Trial(
                        screeningService.judge(
                                Claim.of(sample.text()),
                                Objects.requireNonNullElse(confidence, Confidence.HIGH.value()),
                                rules),
                        InjectionDetector.find(sample.text()).isPresent(),
                        sample.count()))
                .toList();
    }

    /** Validates, normalises and redacts rules before they are stored. */
    AdmissionRuleOverrides checked(AdmissionRuleOverrides stated) {
        AdmissionRules checked = stated.over(AdmissionRules.DEFAULT);
        return new AdmissionRuleOverrides(
                stated.minConfidence(),
                stated.minLength(),
                stated.maxLength(),
                stated.ignoreWords() == null ? null : checked.ignoreWords(),
                stated.extractionGuidance() == null
                        ? null
                        : redactor.redact(checked.extractionGuidance()).text());
    }
}
