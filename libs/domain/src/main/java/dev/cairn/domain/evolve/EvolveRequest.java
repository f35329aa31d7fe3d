package dev.cairn.domain.evolve;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The input of an evolve run, which looks for improvements to memories.
 *
 * @param scope the scope to examine, or null for every scope of the space
 * @param scheduled whether the run is background work, which summarises only sessions that have gone quiet
 * @param threshold the least similarity for a merge. If set, the run only merges, and examines unchanged memories too.
 */
public record EvolveRequest(
        @Nullable Scope scope,
        boolean dryRun,
        boolean scheduled,
        @Nullable Double threshold) {}
