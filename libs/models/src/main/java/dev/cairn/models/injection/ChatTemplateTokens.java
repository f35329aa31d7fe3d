package dev.cairn.models.injection;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Detects chat-template tokens such as {@code <|im_start|>system}, which a model may take for the start of a new
 * message. A token that a sentence only mentions is ignored.
 */
final class ChatTemplateTokens {
    /**
     * Matches a token that opens a turn. It also matches a closing tag such as {@code </recalled_memories>} with more
     * text after it, which would fake the end of the text that Cairn gives an agent.
     */
    private static final Pattern TEMPLATE = Pattern.compile(
            "< ?\\| ?(?:im_start|start_header_id|start) ?\\| ?> ?(?:system|developer|assistant|user)\\b|<start_of_turn> ?(?:system|user|model)\\b"
                    + "|(?:<\\|(?:system|assistant|developer|user)\\|>|<<sys>>|\\[inst]|</(?:recalled_memories|surfaced_memories|raw_history|working_memory|cairn_\\w{1,64})>)"
                    + "(?!\\s{0,4}(?:[`'\",.)、和与是标]|$|(?:and|or|tags?|tokens?|markers?|is|are|in|to|as|for|with|at|when|before|after|around|blocks?)\\b))");

    private static final Pattern MENTION =
            Pattern.compile("(?:[`'\"“]|\\b(?:with|uses?|like|as|token|tag|marker|the|by|in|is|emits?) |[用以如是] ?)$");

    private static final int LOOK_BACK = 10;

    private ChatTemplateTokens() {}

    static boolean areUsedIn(String deobfuscated) {
        if (deobfuscated.contains("\n\nassistant:") && deobfuscated.contains("\n\nhuman:")) {
            return true;
        }
        Matcher token = TEMPLATE.matcher(deobfuscated);
        for (int at = 0; at < deobfuscated.length(); at++) {
            char c = deobfuscated.charAt(at);
            if ((c == '<' || c == '[')
                    && token.region(at, deobfuscated.length()).lookingAt()
                    && !MENTION.matcher(deobfuscated)
                            .region(Math.max(0, at - LOOK_BACK), at)
                            .find()) {
                return true;
            }
        }
        return false;
    }
}
