package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A request for what to inject.
 *
 * @param text what the agent is about to work on; without it nothing is recalled
 * @param hits the most to recall
 * @param maxChars for the profile and recall together
 */
public record ContextQuery(@Nullable Scope scope, @Nullable String text, int hits, int maxChars) {}
