package dev.cairn.models.llm;

import dev.cairn.core.text.BundledFiles;

/**
 * One request to the LLM, which is answered in JSON.
 *
 * @param instructions the system message, which is Cairn's own text from a resource file
 * @param data the user message, which is the only place for text that someone else wrote
 */
public record Prompt(String instructions, String data) {
    /**
     * If the endpoint reports fewer prompt tokens than this, the prompt is not assumed to have been truncated. Some
     * servers leave cached tokens out of their count, or do not count at all.
     */
    private static final int SMALLEST_CONTEXT = 1024;

    /** Reads {@code prompts/<name>.md} from the owner's module. */
    public static String load(Class<?> owner, String name) {
        String path = "/prompts/" + name + ".md";
        return BundledFiles.text(owner, path).strip();
    }

    /**
     * Whether the endpoint's token count shows that it truncated the prompt. Ollama silently drops the start of a long
     * prompt, and then reports the size of its whole context or half of it.
     */
    boolean wasCutTo(int counted) {
        boolean fillsContext = Integer.bitCount(counted + counted % 2) == 1 && counted < estimatedTokens();
        return counted >= SMALLEST_CONTEXT
                && (fillsContext || counted < TokenEstimate.atLeast(instructions) + TokenEstimate.atLeast(data));
    }

    public long estimatedTokens() {
        return (long) TokenEstimate.of(instructions) + TokenEstimate.of(data);
    }
}
