package dev.cairn.domain.conversations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.requests.EmbeddedJson;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.llm.TokenEstimate;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a {@code conversation_json}. */
@Singleton
public class SentTurns {
    /**
     * The budget for turns, which the last one added may exceed. A context of 4,096 tokens then still has room for the
     * state and the reply.
     */
    private static final int PROMPT_TOKENS = 2_000;

    private static final int TURN_CHARS = 4_000;

    /** Only the start of a tool's output is shown, which is enough to tell what it was. */
    private static final int TOOL_CHARS = 600;

    /** A turn as the LLM sees it. */
    public record Shown(Role role, String content) {}

    private final EmbeddedJson arguments;
    private final ConversationService conversationService;

    SentTurns(EmbeddedJson arguments, ConversationService conversationService) {
        this.arguments = arguments;
        this.conversationService = conversationService;
    }

    public List<@Nullable SentTurn> sent(@Nullable JsonNode json) {
        if (json == null || !EmbeddedJson.isGiven(json)) {
            throw CairnException.invalid(
                    "missing_field", "conversation_json is required: a JSON array of {role, content}.");
        }
        return Arrays.asList(arguments.embedded("conversation_json", json, SentTurn[].class));
    }

    public List<Said> redacted(@Nullable JsonNode json) {
        return conversationService
                .redact(new ConversationRequest(null, null, null, null, null, sent(json)))
                .turns();
    }

    /** The latest turns that fit in one prompt, without sentences that read as planted instructions. */
    public static List<Shown> latest(List<Said> turns) {
        List<Shown> shown = new ArrayList<>();
        int room = PROMPT_TOKENS;
        for (int index = turns.size() - 1; index >= 0 && room > 0; index--) {
            Said turn = turns.get(index);
            String start = Sentences.shorten(turn.text().text(), turn.role() == Role.TOOL ? TOOL_CHARS : TURN_CHARS);
            shown.add(0, new Shown(turn.role(), harmless(start)));
            room -= TokenEstimate.of(start);
        }
        return shown;
    }

    private static String harmless(String text) {
        return InjectionDetector.find(text).isEmpty()
                ? text
                : Sentences.of(text).stream()
                        .filter(sentence -> InjectionDetector.find(sentence).isEmpty())
                        .collect(Collectors.joining("\n"));
    }
}
