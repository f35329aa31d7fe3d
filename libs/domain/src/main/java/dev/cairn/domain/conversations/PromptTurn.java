package dev.cairn.domain.conversations;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.llm.TokenEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A turn as it is shown to the LLM in a prompt. */
public record PromptTurn(Role role, String content) {
    /**
     * {@link #latest} adds turns until they reach this many tokens. That leaves room for the instructions and the reply
     * in a model's context of 4,096 tokens.
     */
    private static final int PROMPT_TOKENS = 2_000;

    private static final int TURN_CHARS = 4_000;

    /** Only the start of a tool's output is shown, which is enough to tell what it was. */
    private static final int TOOL_CHARS = 600;

    /** Returns the latest turns that fit in one prompt, without sentences that look like prompt injection. */
    public static List<PromptTurn> latest(List<RedactedTurn> turns) {
        List<PromptTurn> shown = new ArrayList<>();
        int room = PROMPT_TOKENS;
        for (int index = turns.size() - 1; index >= 0 && room > 0; index--) {
            RedactedTurn turn = turns.get(index);
            String start = Sentences.shorten(turn.text().text(), turn.role() == Role.TOOL ? TOOL_CHARS : TURN_CHARS);
            shown.add(0, new PromptTurn(turn.role(), harmless(start)));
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
