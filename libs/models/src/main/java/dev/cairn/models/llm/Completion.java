package dev.cairn.models.llm;

import org.jspecify.annotations.Nullable;

/**
 * What the endpoint answered.
 *
 * @param fault why the text is no answer: the endpoint cut the prompt, or the model ran out of room
 * @param tokens prompt and reply together, as the endpoint counted them or else as estimated
 */
public record Completion(String text, LlmFailure.@Nullable Reason fault, long tokens) {}
