package dev.cairn.models.llm;

/**
 * What the endpoint answered.
 *
 * @param cutOff whether the model ran out of room before it finished
 * @param tokens prompt and reply together, as the endpoint counted them or else as estimated
 */
public record Completion(String text, boolean cutOff, long tokens) {}
