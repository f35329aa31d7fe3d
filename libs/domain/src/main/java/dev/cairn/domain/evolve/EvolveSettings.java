package dev.cairn.domain.evolve;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** When evolve runs on a scope, and which memories count as duplicates or as old. */
@ConfigMapping(prefix = "cairn.evolve")
public interface EvolveSettings {
    /** How often the schedule looks for scopes that are due. With {@code off}, runs start only on demand. */
    @WithDefault("10m")
    String every();

    /** A scope is due this long after its last run. */
    @WithDefault("P7D")
    Duration dueAge();

    /** A scope is due with this many new or changed memories. */
    @WithDefault("50")
    int dueChanges();

    /** A scope is due with this many new review items waiting. */
    @WithDefault("10")
    int dueReviews();

    /** How long a session must have been silent before the schedule summarises it. */
    @WithDefault("30m")
    Duration quiet();

    /** Texts with at least this cosine similarity go to the LLM or a person as possible duplicates. It depends on the model. */
    @WithDefault("0.92")
    double similarity();

    /**
     * How many memories one run may flag for review because they differ from another in one value. The next run takes
     * up the rest.
     */
    @WithDefault("100")
    int maxFlags();

    /** A memory that was said this long ago and never used has its confidence lowered, and is later archived. */
    @WithDefault("P90D")
    Duration staleAge();

    /** An old, unused memory is left alone this long after it is stored, said again, or has its confidence lowered. */
    @WithDefault("P30D")
    Duration grace();

    /** A memory is rechecked when it was last verified this long ago. */
    @WithDefault("P90D")
    Duration recheckAge();
}
