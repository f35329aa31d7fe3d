package dev.cairn.memory.admission;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.gate.AdmissionRules;
import dev.cairn.core.gate.Decision;
import dev.cairn.core.gate.Gate;
import dev.cairn.core.gate.RuleOverrides;
import dev.cairn.core.gate.Verdict;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.store.review.AdmissionRepository;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The gate under the rules in force: the server's limits, then the space's rules, then the project's. */
@Singleton
public class Admission {
    private final Gate gate;
    private final AdmissionRepository repository;
    private final AdmissionRules defaults;

    Admission(
            Redactor redactor,
            AdmissionRepository repository,
            @ConfigProperty(name = "cairn.limits.memory-min-chars") Optional<Integer> shortest,
            @ConfigProperty(name = "cairn.limits.memory-chars") Optional<Integer> longest) {
        this.gate = new Gate(redactor);
        this.repository = repository;
        this.defaults = new RuleOverrides(null, shortest.orElse(null), longest.orElse(null), null, null)
                .over(AdmissionRules.DEFAULT);
    }

    public AdmissionRules rules(long spaceId, Scope scope) {
        return rules(spaceId, scope, stated(spaceId, scope));
    }

    /** The rules that would be in force if the scope stated these. */
    public AdmissionRules rules(long spaceId, Scope scope, RuleOverrides own) {
        return scope.isGlobal() ? own.over(defaults) : own.within(stated(spaceId, Scope.GLOBAL), defaults);
    }

    public Verdict judge(Shelf shelf, Claim claim, double confidence) {
        return judge(claim, confidence, rules(shelf.spaceId(), shelf.scope()));
    }

    public Verdict judge(Claim claim, double confidence, AdmissionRules rules) {
        return gate.judge(claim, confidence, rules);
    }

    /** For a synchronous change, where a refusal is the caller's error. */
    public void require(Shelf shelf, Claim claim) {
        Verdict verdict = judge(shelf, claim, 1);
        if (verdict.decision() == Decision.REJECT) {
            throw CairnException.invalid(verdict.code(), "The gate refused this. " + verdict.reason());
        }
    }

    private RuleOverrides stated(long spaceId, Scope scope) {
        return repository.versions(spaceId, scope, 1).stream()
                .map(AdmissionRepository.Stated::rules)
                .findFirst()
                .orElse(RuleOverrides.NONE);
    }
}
