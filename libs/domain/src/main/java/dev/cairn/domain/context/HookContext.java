package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.AgentConversationRepository.Conversation;
import dev.cairn.domain.tasks.WorkspaceRef;
import org.jspecify.annotations.Nullable;

/** A hook's call, checked: who asks, from where, and in which conversation. */
record HookContext(
        Caller caller,
        Visibility visibility,
        Scope scope,
        WorkspaceRef workplace,
        @Nullable String sessionId,
        @Nullable Conversation conversation,
        @Nullable String captureProblem) {}
