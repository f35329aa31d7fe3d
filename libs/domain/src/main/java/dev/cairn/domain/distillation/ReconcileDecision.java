package dev.cairn.domain.distillation;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the LLM would do with one candidate. Code has yet to check it.
 *
 * @param addNew whether a candidate that ends its target is worth keeping itself
 */
record ReconcileDecision(Action action, OptionalLong target, boolean addNew) {
    static final ReconcileDecision UNDECIDED = new ReconcileDecision(Action.CONFLICT, OptionalLong.empty(), true);

    /** The target, if it is one of these. */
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
