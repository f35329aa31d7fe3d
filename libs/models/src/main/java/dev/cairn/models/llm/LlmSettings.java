package dev.cairn.models.llm;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** The optional LLM. Every service needs the same values. */
@ConfigMapping(prefix = "cairn.llm")
public interface LlmSettings {
    /** An OpenAI-compatible endpoint, such as {@code http://localhost:11434/v1}. Unset: no LLM. */
    Optional<String> baseUrl();

    /** The name that the endpoint knows the model by. */
    Optional<String> model();

    /** Sent to the endpoint as a bearer token. */
    Optional<String> apiKey();

    /** How long one reply may take. */
    @WithDefault("180s")
    Duration timeout();

    /** The tokens that the whole server may spend in one day, by UTC. Past this, work waits. */
    @WithDefault("2000000")
    long dailyTokens();

    /**
     * How many tokens of a conversation go into one call. With the instructions and the reply, the default fits
     * Ollama's context of 4,096 tokens. Cairn sends fewer if the model's context turns out to be smaller.
     */
    @WithDefault("1600")
    int windowTokens();

    /** The longest reply. Set it for a small model that may not stop. Unset: the endpoint's own limit. */
    Optional<Integer> replyTokens();

    /** Sent as {@code reasoning_effort}, such as {@code low}. Unset: the model's own default. */
    Optional<String> reasoningEffort();

    /**
     * Cairn pauses its LLM calls while the endpoint is failing. This is how often it then checks whether the endpoint
     * works again.
     */
    @WithDefault("10s")
    Duration probeInterval();
}
