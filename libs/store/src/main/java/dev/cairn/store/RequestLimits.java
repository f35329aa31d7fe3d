package dev.cairn.store;

import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** Limits on requests. A request that exceeds one gets a 4xx that names the limit, and nothing from it is stored. */
@StaticInitSafe
@ConfigMapping(prefix = "cairn.limits")
public interface RequestLimits {
    /** The size of a request body. */
    @WithDefault("16777216")
    long bodyBytes();

    /**
     * The total size of large request bodies (over 256 KiB) that a gateway holds at once. A large body that arrives
     * while no other is held is exempt.
     */
    @WithDefault("20971520")
    long heldBytes();

    /** The size of an import, or of an agent's conversation log that is read from the server's disk. */
    @WithDefault("1073741824")
    long importBytes();

    /** How deeply JSON may be nested. */
    @WithDefault("64")
    int jsonDepth();

    /**
     * The number of JSON tokens in one body, or of line ends and formatting characters in Markdown. This bounds the
     * memory that parsing takes.
     */
    @WithDefault("500000")
    long elements();

    /**
     * The characters of turns that the server may take from one conversation log on its own disk. Skipped parts of the
     * file do not count.
     */
    @WithDefault("32000000")
    long transcriptChars();

    /** Turns in one request. */
    @WithDefault("10000")
    int turns();

    /** The size of one turn. */
    @WithDefault("1048576")
    int turnBytes();

    /** The shortest memory. A Chinese, Japanese or Korean character counts double. */
    @WithDefault("3")
    int memoryMinChars();

    /** The longest memory. */
    @WithDefault("20000")
    int memoryChars();

    /** The longest query. */
    @WithDefault("8000")
    int queryChars();

    /** The length of one working memory, or of one decision that waits for a person's confirmation, as JSON. */
    @WithDefault("64000")
    int noteChars();

    /** One value of the LangGraph store, as JSON. */
    @WithDefault("1048576")
    int itemBytes();

    /** Requests a second for each access token, on each gateway. Further ones get 429 with {@code Retry-After}. */
    @WithDefault("500")
    int requestsPerSecond();

    /** Unfinished jobs for each user. Further writes get 429 with {@code Retry-After}. */
    @WithDefault("100000")
    long unfinishedJobs();
}
