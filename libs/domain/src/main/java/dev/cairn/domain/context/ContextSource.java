package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.tasks.WorkspaceRef;
import org.jspecify.annotations.Nullable;

/**
 * A section of a context that is kept outside the index, such as working memory. Every bean of this type is asked;
 * its section stands between the profile and recall.
 */
public interface ContextSource {
    /**
     * What a context is wanted for.
     *
     * @param scope null for every scope
     * @param currentTurn how far the caller's conversation has got, if it says
     * @param workplace where the caller works, if it says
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

    /** Its key in {@code sections}. */
    String name();

    /** A block longer than {@code maxChars} is left out. */
    Section read(Occasion occasion, int maxChars);
}
