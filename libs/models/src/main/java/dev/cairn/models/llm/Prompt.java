package dev.cairn.models.llm;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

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
        try (InputStream file = Objects.requireNonNull(owner.getResourceAsStream(path), path)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long estimatedTokens() {
        return (long) TokenEstimate.of(instructions) + TokenEstimate.of(data);
    }
}
