package dev.cairn.domain.conversations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.error.CairnException;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.requests.EmbeddedJsonReader;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the {@code conversation_json} argument of a tool into turns. */
@Singleton
public class ConversationJsonReader {
    private final EmbeddedJsonReader arguments;
    private final ConversationService conversationService;

    ConversationJsonReader(EmbeddedJsonReader arguments, ConversationService conversationService) {
        this.arguments = arguments;
        this.conversationService = conversationService;
    }

    public List<@Nullable SentTurn> sent(@Nullable JsonNode json) {
        if (json == null || !EmbeddedJsonReader.isGiven(json)) {
            throw CairnException.invalid(
                    "missing_field", "conversation_json is required: a JSON array of {role, content}.");
        }
        return Arrays.asList(arguments.embedded("conversation_json", json, SentTurn[].class));
    }

    public List<RedactedTurn> redacted(@Nullable JsonNode json) {
        return conversationService
                .redact(new ConversationRequest(null, null, null, null, null, sent(json)))
                .turns();
    }
}
