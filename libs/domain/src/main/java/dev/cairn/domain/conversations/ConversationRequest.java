package dev.cairn.domain.conversations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation as a caller sends it. */
public record ConversationRequest(
        @Nullable String space,
        @Nullable String scope,
        @Nullable String sessionId,
        @Nullable String source,
        @Nullable String occurredAt,
        @Nullable List<@Nullable SentTurn> turns) {

    /** One turn as sent. */
    public record SentTurn(
            @Nullable String role,
            @Nullable String content,
            @Nullable String id,
            @Nullable String name,
            @Nullable String at) {}

    public ConversationRequest in(@Nullable String otherSpace) {
        return new ConversationRequest(otherSpace, scope, sessionId, source, occurredAt, turns);
    }
}
