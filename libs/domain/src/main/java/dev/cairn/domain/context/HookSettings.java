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

    /**
     * With an LLM, the progress of a conversation that has been quiet this long is saved as an unconfirmed task
     * checkpoint.
     */
    @WithDefault("30m")
    Duration idle();

    /** The most characters of remembered text that Cairn adds to one prompt. */
    @WithDefault("2500")
    int promptChars();

    /**
     * Whether the LLM picks the memories that are added to a prompt, as it does for {@code memory_surface}. Each prompt
     * then waits for the LLM.
     */
    @WithDefault("false")
    boolean judge();

    /**
     * With no LLM, the agent is asked to save its decisions and unfinished work once in this many prompts; 0 for never.
     */
    @WithDefault("10")
    int nudgePrompts();
}
