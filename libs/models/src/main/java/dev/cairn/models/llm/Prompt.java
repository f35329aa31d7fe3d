package dev.cairn.models.llm;

import dev.cairn.core.text.BundledFiles;

/**
 * One question to the LLM, which is answered in JSON.
 *
 * @param instructions the system message: Cairn's own words, from a resource file
 * @param data the user message, and the only place for text that someone else wrote
 */
public record Prompt(String instructions, String data) {
    /** Reads {@code prompts/<name>.md} from the owner's module. */
    public static String load(Class<?> owner, String name) {
        String path = "/prompts/" + name + ".md";
        return BundledFiles.text(owner, path).strip();
    }

    public long estimatedTokens() {
        return (long) TokenEstimate.of(instructions) + TokenEstimate.of(data);
    }
}
