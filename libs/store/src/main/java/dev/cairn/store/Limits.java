package dev.cairn.store;

import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** Limits on requests. A request that exceeds one gets a 4xx that names the limit, and nothing from it is stored. */
@StaticInitSafe
@ConfigMapping(prefix = "cairn.limits")
public interface Limits {
    /** The size of a request body. */
    @WithDefault("16777216")
    long bodyBytes();

    /** The total of the bodies over 256 KiB that a gateway holds at one time. One is always taken, whatever its size. */
    @WithDefault("20971520")
    long heldBytes();

    /** The size of an import, or of a log on the server's disk. Both stream. */
    @WithDefault("1073741824")
    long importBytes();

    /** How deeply JSON may be nested. */
    @WithDefault("64")
    int jsonDepth();

    /** JSON tokens, or lines and marks of Markdown, in one body. Parsed, each takes far more memory than its bytes. */
    @WithDefault("500000")
    long elements();

    /** What the server holds of a log on its own disk: the turns that it keeps, not the file. */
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

    /** One working memory or one confirmation, as JSON. */
    @WithDefault("64000")
    int noteChars();

    /** One value of the LangGraph store, as JSON. */
    @WithDefault("1048576")
    int itemBytes();

    /** Requests for each token, on each gateway. Further ones get 429 with {@code Retry-After}. */
    @WithDefault("500")
    int requestsPerSecond();

    /** Unfinished jobs for each user. Further writes get 429 with {@code Retry-After}. */
    @WithDefault("100000")
    long unfinishedJobs();
}
