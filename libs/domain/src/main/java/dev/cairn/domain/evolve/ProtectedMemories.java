package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Tier;
import java.util.Optional;

/** Which memories Cairn never changes by itself. */
public final class ProtectedMemories {
    private ProtectedMemories() {}

    /** The reason, worded to follow "Memory 7". */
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
