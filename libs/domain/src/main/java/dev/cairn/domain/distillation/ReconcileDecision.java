package dev.cairn.domain.distillation;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The LLM's decision on how a new claim (a proposed memory) relates to similar stored memories. {@link DecisionApplier}
 * checks it before use.
 *
 * @param target the id of the stored memory that the action applies to
 * @param addNew for DELETE, whether the new claim should be stored as well as ending the target
 */
record ReconcileDecision(Action action, OptionalLong target, boolean addNew) {
    static final ReconcileDecision UNDECIDED = new ReconcileDecision(Action.CONFLICT, OptionalLong.empty(), true);

    /** Returns the decision's target, if it is among the given memories. */
    Optional<Memory> among(List<Memory> memories) {
        return memories.stream()
                .filter(memory -> target.equals(OptionalLong.of(memory.id().value())))
                .findFirst();
    }

    enum Action implements Labelled {
        ADD,
        NOOP,
        UPDATE,
        DELETE,
        CONFLICT
    }
}
