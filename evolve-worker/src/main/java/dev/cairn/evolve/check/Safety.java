package dev.cairn.evolve.check;

import static dev.cairn.core.evolve.CheckResult.Check.SAFETY;

import dev.cairn.core.evolve.CheckResult;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.Protection;
import dev.cairn.core.gate.Decision;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.memory.admission.Admission;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;

/** Only a person changes a pinned memory, a constraint or a person's decision, and new text passes the gate. */
@Singleton
class Safety {
    private final Admission admission;

    Safety(Admission admission) {
        this.admission = admission;
    }

    CheckResult check(Proposal proposal, Map<MemoryId, Memory> named, Actor actor) {
        return proposal.plan().subjects().stream()
                .filter(subject -> subject.part().isAltered() && !actor.person())
                .flatMap(subject -> Optional.ofNullable(named.get(subject.id()))
                        .flatMap(Protection::of)
                        .map(reason -> "Memory " + subject.id() + " " + reason + ", so only a person may promote this.")
                        .stream())
                .findFirst()
                .or(() -> Optional.ofNullable(proposal.draft())
                        .map(text -> admission.judge(proposal.shelf(), text, 1))
                        .filter(verdict -> verdict.decision() != Decision.ADMIT)
                        .map(verdict -> "The gate refused its text. " + verdict.reason()))
                .map(SAFETY::vetoes)
                .orElse(SAFETY.passes(
                        "Nothing protected is changed without a person, and any new text passes the gate."));
    }
}
