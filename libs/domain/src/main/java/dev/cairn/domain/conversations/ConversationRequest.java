package dev.cairn.domain.conversations;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A conversation as a caller sends it. */
public record ConversationRequest(
        @Nullable String space,
        @Nullable String scope,
        @Nullable String sessionId,
        @Nullable String source,
        @Nullable String occurredAt,
        @Nullable List<@Nullable SentTurn> turns,
        @Nullable Map<String, @Nullable Object> metadata,
        @Nullable Boolean deferVectors) {
    public ConversationRequest(
            @Nullable String space,
            @Nullable String scope,
            @Nullable String sessionId,
            @Nullable String source,
            @Nullable String occurredAt,
            @Nullable List<@Nullable SentTurn> turns) {
        this(space, scope, sessionId, source, occurredAt, turns, null, null);
    }

    /** One message as sent, with the tools' results and calls that it carries. */
    @JsonDeserialize(using = SentTurnParser.class)
    public record SentTurn(
            @Nullable String role,
            @Nullable String content,
            @Nullable String id,
            @Nullable String name,
            @Nullable String at,
            @JsonIgnore List<SentTurn> results,
            @JsonIgnore List<SentTurn> calls) {
        public SentTurn(
                @Nullable String role,
                @Nullable String content,
                @Nullable String id,
                @Nullable String name,
                @Nullable String at) {
            this(role, content, id, name, at, List.of(), List.of());
        }

        /**
         * Lists the message, its tool calls and its tool results as separate turns, in the order in which they
         * happened.
         */
        List<SentTurn> inOrder() {
            return ("assistant".equals(role)
                            ? Stream.of(List.of(this), calls, results)
                            : Stream.of(results, List.of(this), calls))
                    .flatMap(List::stream)
                    .toList();
        }
    }

    public ConversationRequest in(@Nullable String otherSpace) {
        return new ConversationRequest(otherSpace, scope, sessionId, source, occurredAt, turns, metadata, deferVectors);
    }
}
