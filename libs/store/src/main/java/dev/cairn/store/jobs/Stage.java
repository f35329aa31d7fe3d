package dev.cairn.store.jobs;

import dev.cairn.core.text.Labelled;

/** What a job does next. Each stage has one {@link JobHandler}. */
public enum Stage implements Labelled {
    INDEXING(Lane.FAST),
    MOVING(Lane.FAST),
    WRITING(Lane.FAST),
    REINDEXING(Lane.FAST),
    SEALING(Lane.FAST),
    PURGING(Lane.FAST),
    SHARING(Lane.FAST),
    ERASING(Lane.FAST),
    REPLAYING(Lane.FAST),
    RESOLVING(Lane.SLOW),
    COMPACTING(Lane.SLOW),
    EVOLVING(Lane.EVOLVE),
    PROMOTING(Lane.EVOLVE),
    ROLLING_BACK(Lane.EVOLVE),
    IMPORTING(Lane.FAST),
    DELIVERING(Lane.OUTBOUND),
    DISTILLING(Lane.SLOW),
    RECONCILING(Lane.SLOW),
    PROPAGATING(Lane.SLOW),
    FOLLOWING_UP(Lane.SLOW);

    private final Lane lane;

    Stage(Lane lane) {
        this.lane = lane;
    }

    public Lane lane() {
        return lane;
    }
}
