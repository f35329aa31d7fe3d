/**
 * Makes all LLM calls and counts their tokens. A call is refused if its space has turned the LLM off, the LLM is
 * paused, or the daily token cap is reached. It uses no other capability.
 *
 * <p>A wrong API key or model, or an exhausted quota, pauses the LLM, which then gets test calls until it answers. A
 * rate limit is waited out for up to ten minutes. The log has an error's status and the provider's code, but not its
 * message, which may quote the prompt.
 */
package dev.cairn.domain.llm;
