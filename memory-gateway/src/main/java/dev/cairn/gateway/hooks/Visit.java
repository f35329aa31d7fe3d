package dev.cairn.gateway.hooks;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.Workplace;
import dev.cairn.store.hooks.AgentConversations.Conversation;
import org.jspecify.annotations.Nullable;

/** A hook's call, checked: who asks, from where, and in which conversation. */
record Visit(
        Caller caller,
        Visibility visibility,
        Scope scope,
        Workplace workplace,
        @Nullable String sessionId,
        @Nullable Conversation conversation,
        @Nullable String captureProblem) {}
