package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.AgentConversationRepository.Conversation;
import dev.cairn.domain.tasks.WorkspaceRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The validated details of a hook's call: the caller, the workspace and the conversation. */
record HookContext(
        Caller caller,
        Visibility visibility,
        Scope scope,
        WorkspaceRef workplace,
        @Nullable String sessionId,
        @Nullable Conversation conversation,
        @Nullable String captureProblem) {
    /** A call from no conversation, so nothing is recorded as shown. */
    static HookContext preview(Caller caller, Visibility visibility, Scope scope) {
        return new HookContext(caller, visibility, scope, new WorkspaceRef("", "", null, List.of()), null, null, null);
    }
}
