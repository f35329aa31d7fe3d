package dev.cairn.domain.screening;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Applies the {@link AdmissionGate} with a scope's effective admission rules: the server's limits, overridden by the
 * space's rules and then by the scope's own.
 */
@Singleton
public class ScreeningService {
    private final AdmissionGate gate;
    private final AdmissionRulesRepository repository;
    private final AdmissionRules defaults;

    ScreeningService(
            Redactor redactor,
            AdmissionRulesRepository repository,
            @ConfigProperty(name = "cairn.limits.memory-min-chars") Optional<Integer> shortest,
            @ConfigProperty(name = "cairn.limits.memory-chars") Optional<Integer> longest) {
        this.gate = new AdmissionGate(redactor);
        this.repository = repository;
        this.defaults = new AdmissionRuleOverrides(null, shortest.orElse(null), longest.orElse(null), null, null)
                .over(AdmissionRules.DEFAULT);
    }

    public AdmissionRules rules(long spaceId, Scope scope) {
        return rules(spaceId, scope, stated(spaceId, scope));
    }

    /** Returns the rules that would be effective if the scope had these overrides. */
    public AdmissionRules rules(long spaceId, Scope scope, AdmissionRuleOverrides own) {
        return scope.isGlobal() ? own.over(defaults) : own.within(stated(spaceId, Scope.GLOBAL), defaults);
    }

    public GateVerdict judge(ScopeRef scopeRef, Claim claim, double confidence) {
        return judge(claim, confidence, rules(scopeRef.spaceId(), scopeRef.scope()));
    }

    public GateVerdict judge(Claim claim, double confidence, AdmissionRules rules) {
        return gate.judge(claim, confidence, rules);
    }

    /**
     * Throws if the admission gate rejects the claim. Synchronous edits use this to report it as the caller's error.
     */
    public void require(ScopeRef scopeRef, Claim claim) {
        GateVerdict verdict = judge(scopeRef, claim, 1);
        if (verdict.decision() == GateDecision.REJECT) {
            throw CairnException.invalid(verdict.code(), "The gate refused this. " + verdict.reason());
        }
    }

    private AdmissionRuleOverrides stated(long spaceId, Scope scope) {
        return repository.versions(spaceId, scope, 1).stream()
                .map(AdmissionRulesRepository.Stated::rules)
                .findFirst()
                .orElse(AdmissionRuleOverrides.NONE);
    }
}
