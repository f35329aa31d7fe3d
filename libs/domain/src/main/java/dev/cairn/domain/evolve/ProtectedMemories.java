package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Tier;
import java.util.Optional;

/** Identifies the memories that only a person may change. */
public final class ProtectedMemories {
    private ProtectedMemories() {}

    /** Returns why the memory is protected, as the rest of a sentence that starts "Memory 7". Empty if it is not. */
    public static Optional<String> of(Memory memory) {
        if (memory.claim().tier() == Tier.PINNED) {
            return Optional.of("is pinned");
        }
        if (memory.claim().kind() == Kind.CONSTRAINT) {
            return Optional.of("is a constraint");
        }
        return memory.decidedByPerson() ? Optional.of("is a person's decision") : Optional.empty();
    }
}
