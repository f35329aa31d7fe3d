package dev.cairn.evolve.find;

import dev.cairn.core.evolve.Plan;
import dev.cairn.core.memory.Claim;
import org.jspecify.annotations.Nullable;

/** A proposal that has not been stored yet, with its new text if it has any. */
public record Idea(Plan plan, @Nullable Claim draft) {
    static Idea of(Plan plan) {
        return new Idea(plan, null);
    }
}
