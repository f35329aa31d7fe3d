package dev.cairn.domain.evolve;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** When evolve tidies a scope, and what it takes to be a duplicate or old. */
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

    /** From this cosine on, two wordings go to the LLM or a person as a possible duplicate. It depends on the model. */
    @WithDefault("0.92")
    double similarity();

    /** How many near misses one run may flag. The next run takes up the rest. */
    @WithDefault("100")
    int maxFlags();

    /** A memory that was said this long ago and never used has its confidence lowered, and is later archived. */
    @WithDefault("P90D")
    Duration staleAge();

    /** The time that an old memory has to find a use: after it is stored or said again, and after it is lowered. */
    @WithDefault("P30D")
    Duration grace();

    /** A memory is rechecked when it was last verified this long ago. */
    @WithDefault("P90D")
    Duration recheckAge();
}
