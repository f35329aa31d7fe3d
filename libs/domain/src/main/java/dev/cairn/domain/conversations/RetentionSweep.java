package dev.cairn.domain.conversations;

import dev.cairn.core.error.Failures;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;

/** Purges the turns that have outlived their space's retention. */
@Singleton
public class RetentionSweep {
    private static final Logger LOG = Logger.getLogger(RetentionSweep.class);

    private final Database database;
    private final RetentionRepository retention;

    RetentionSweep(Database database, RetentionRepository retention) {
        this.database = database;
        this.retention = retention;
    }

    public void run() {
        for (RetentionRepository.Purge purge : retention.due()) {
            try {
                sweep(purge);
            } catch (RuntimeException e) {
                LOG.warnf("Space %d was not swept this time: %s", purge.spaceId(), Failures.trace(e));
            }
        }
    }

    private void sweep(RetentionRepository.Purge purge) {
        long purged = 0;
        int batch;
        do {
            batch = database.inTransaction(() -> retention.purge(purge, null)).turns();
            purged += batch;
        } while (batch > 0);
        if (purged > 0) {
            LOG.infof("%d turns of space %d purged", purged, purge.spaceId());
        }
    }
}
