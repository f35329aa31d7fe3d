package dev.cairn.domain.context;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** Settings for the text that is added to a prompt, and for the follow-up work on a captured conversation. */
@ConfigMapping(prefix = "cairn.hooks")
public interface HookSettings {
    /** With an LLM, working memory is refreshed after this many of the user's turns. */
    @WithDefault("3")
    int refreshTurns();

    /** With an LLM, a conversation that has been quiet this long gets an unconfirmed checkpoint. */
    @WithDefault("30m")
    Duration idle();

    /** The most characters that come with one prompt. */
    @WithDefault("2500")
    int promptChars();

    /** Whether a prompt waits for the LLM to pick memories, as {@code memory_surface} does. */
    @WithDefault("false")
    boolean judge();

    /** With no LLM, the agent is asked to save its state once in this many prompts; 0 for never. */
    @WithDefault("10")
    int nudgePrompts();
}
