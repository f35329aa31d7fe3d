package dev.cairn.store;

import io.quarkus.runtime.annotations.StaticInitSafe;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** The CAIRN_LIMITS_* settings. Past one, the answer is a quick 4xx that names it. */
@StaticInitSafe
@ConfigMapping(prefix = "cairn.limits")
public interface Limits {
    @WithDefault("16777216")
    long bodyBytes();

    /** The large bodies that a gateway holds at one time; parsed, they take ten times as much. One is always taken. */
    @WithDefault("20971520")
    long heldBytes();

    /** An import or a log streams, so it may be larger than any other body. */
    @WithDefault("1073741824")
    long importBytes();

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

    @WithDefault("1048576")
    int turnBytes();

    @WithDefault("3")
    int memoryMinChars();

    @WithDefault("20000")
    int memoryChars();

    @WithDefault("8000")
    int queryChars();

    /** One working memory or one confirmation, as JSON. */
    @WithDefault("64000")
    int noteChars();

    /** One item's value, as JSON. */
    @WithDefault("1048576")
    int itemBytes();

    /** For each token, on each gateway. */
    @WithDefault("500")
    int requestsPerSecond();

    /** For each user. */
    @WithDefault("100000")
    long unfinishedJobs();
}
