package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A request for the profile and the search results that go into an agent's context.
 *
 * @param text what the agent is about to work on; if it is null, only the profile is returned
 * @param hits the most search results
 * @param maxChars the size limit of the profile and the search results together
 */
public record ContextQuery(@Nullable Scope scope, @Nullable String text, int hits, int maxChars) {}
