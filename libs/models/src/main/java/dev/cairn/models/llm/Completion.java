package dev.cairn.models.llm;

import org.jspecify.annotations.Nullable;

/**
 * The LLM's reply to one prompt.
 *
 * @param fault set if the text is unusable, because the endpoint truncated the prompt or the reply was cut off
 * @param tokens the prompt's and the reply's tokens together, as the endpoint counted them or else as estimated
 */
public record Completion(String text, LlmFailure.@Nullable Reason fault, long tokens) {}
