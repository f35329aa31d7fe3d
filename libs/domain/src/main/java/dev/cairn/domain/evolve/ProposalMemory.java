package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Labelled;
import org.jspecify.annotations.Nullable;

/**
 * A memory that a proposal refers to, in the state that it had when the proposal was made.
 *
 * @param similarity its similarity to the memory that is kept or flagged, from 0 to 1
 */
public record ProposalMemory(
        Part part, MemoryState seen, @Nullable Double similarity) {

    /** What the proposal does with the memory. */
    public enum Part implements Labelled {
        KEPT,
        RETIRED,
        LOWERED,
        VERIFIED,
        QUESTIONED,
        SOURCE;

        /** Returns whether the proposal writes to the memory at all. */
        public boolean isWritten() {
            return isAltered() || this == VERIFIED;
        }

        /** Returns whether searches may show the memory differently afterwards. */
        public boolean isAltered() {
            return this == KEPT || this == RETIRED || this == LOWERED;
        }
    }

    public static ProposalMemory of(Part part, Memory memory) {
        return new ProposalMemory(part, MemoryState.of(memory), null);
    }

    public ProposalMemory alike(double by) {
        return new ProposalMemory(part, seen, by);
    }

    public MemoryId id() {
        return seen.id();
    }
}
