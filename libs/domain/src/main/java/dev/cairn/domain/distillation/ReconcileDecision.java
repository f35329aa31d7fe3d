package dev.cairn.domain.distillation;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The LLM's decision on how a new claim relates to similar memories. {@link DecisionApplier} checks it before use.
 *
 * @param addNew whether a claim that ends its target should also be stored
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
