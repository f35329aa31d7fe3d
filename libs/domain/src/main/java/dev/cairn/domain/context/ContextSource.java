package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.tasks.WorkspaceRef;
import org.jspecify.annotations.Nullable;

/**
 * A section of a context that is kept outside the index, such as working memory. Every bean of this type is asked,
 * the highest priority first; its section stands between the profile and recall.
 */
public interface ContextSource {
    /**
     * Describes the request that a context is built for.
     *
     * @param scope null for every scope
     * @param currentTurn the caller's turn number, if given
     * @param workplace the caller's workspace, if given
     */
    record Occasion(
            Caller caller,
            Visibility visibility,
            @Nullable Scope scope,
            @Nullable String query,
            @Nullable Integer currentTurn,
            @Nullable String sessionId,
            @Nullable WorkspaceRef workplace) {}

    /**
     * A fenced and escaped block, which may be empty.
     *
     * @param stale whether the conversation has moved on since it was written
     */
    record Section(String block, boolean stale) {}

    /** Returns this section's key in the reply's {@code sections}. */
    String name();

    /** Builds the section. If its block is longer than {@code maxChars}, it is left out of the context. */
    Section read(Occasion occasion, int maxChars);
}
