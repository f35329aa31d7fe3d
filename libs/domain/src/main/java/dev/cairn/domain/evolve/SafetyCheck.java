package dev.cairn.domain.evolve;

import static dev.cairn.domain.evolve.ProposalCheckResult.Check.SAFETY;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Tier;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.ScreeningService;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;

/**
 * Vetoes a {@link Proposal} whose new text the admission gate (the content check on every new memory) does not admit.
 * Unless a person is applying it, also vetoes one that alters a pinned memory, a constraint or a memory that a person
 * decided on.
 */
@Singleton
class SafetyCheck {
    private final ScreeningService screeningService;

    SafetyCheck(ScreeningService screeningService) {
        this.screeningService = screeningService;
    }

    ProposalCheckResult check(Proposal proposal, Map<MemoryId, Memory> named, Actor actor) {
        return proposal.plan().subjects().stream()
                .filter(subject -> subject.part().isAltered() && !actor.person())
                .flatMap(subject -> Optional.ofNullable(named.get(subject.id()))
                        .flatMap(SafetyCheck::whyProtected)
                        .map(reason -> "Memory " + subject.id() + " " + reason + ", so only a person may promote this.")
                        .stream())
                .findFirst()
                .or(() -> Optional.ofNullable(proposal.draft())
                        .map(text -> screeningService.judge(proposal.scopeRef(), text, 1))
                        .filter(verdict -> verdict.decision() != GateDecision.ADMIT)
                        .map(verdict -> "The gate refused its text. " + verdict.reason()))
                .map(SAFETY::vetoes)
                .orElse(SAFETY.passes(
                        "Nothing protected is changed without a person, and any new text passes the gate."));
    }

    /** Returns why the memory is protected, as the rest of a sentence that starts "Memory 7". Empty if it is not. */
    static Optional<String> whyProtected(Memory memory) {
        if (memory.claim().tier() == Tier.PINNED) {
            return Optional.of("is pinned");
        }
        if (memory.claim().kind() == Kind.CONSTRAINT) {
            return Optional.of("is a constraint");
        }
        return memory.decidedByPerson() ? Optional.of("is a person's decision") : Optional.empty();
    }
}
