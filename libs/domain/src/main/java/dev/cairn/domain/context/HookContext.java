package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.tasks.WorkspaceRef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The validated details of a hook's call: the caller, the workspace and the conversation. */
record HookContext(
        Caller caller,
        Visibility visibility,
        Scope scope,
        WorkspaceRef workplace,
        @Nullable String sessionId,
        @Nullable AgentConversation conversation,
        @Nullable String captureProblem) {
    /**
     * Creates a context for showing a person what a hook would give an agent. It belongs to no conversation, so nothing
     * is recorded as shown.
     */
    static HookContext preview(Caller caller, Visibility visibility, Scope scope) {
        return new HookContext(caller, visibility, scope, new WorkspaceRef("", "", null, List.of()), null, null, null);
    }

    /** Returns the spaces that hold the caller's own turns: their personal space and their token's default space. */
    static Set<Long> ownSpaces(Caller caller) {
        Set<Long> own = new HashSet<>(Set.of(caller.personalSpaceId()));
        caller.defaultSpace().ifPresent(space -> own.add(space.id()));
        return own;
    }
}
