package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A request for the text that goes into an agent's context. That text has the profile (the memories that are given
 * whatever the topic) and the results of a search.
 *
 * @param text what the agent is about to work on, which is searched for; if it is null, only the profile is returned
 * @param hits the most search results
 * @param maxChars the size limit of the profile and the search results together
 */
public record ContextQuery(@Nullable Scope scope, @Nullable String text, int hits, int maxChars) {}
