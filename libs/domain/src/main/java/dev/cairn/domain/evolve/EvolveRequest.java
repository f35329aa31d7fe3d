package dev.cairn.domain.evolve;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The input of a run.
 *
 * @param scope null for every scope of the space
 * @param threshold set for a consolidation, which only merges, and looks at every memory whether changed or not
 */
public record EvolveRequest(
        @Nullable Scope scope,
        boolean dryRun,
        boolean scheduled,
        @Nullable Double threshold) {}
