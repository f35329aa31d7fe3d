package dev.cairn.domain.evolve;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Lets a change be made, inspected and rolled back, all inside the caller's transaction. */
@Singleton
class SavepointTrial {
    private final Database database;

    SavepointTrial(Database database) {
        this.database = database;
    }

    /** A change in progress. It ends with {@link #keep} or {@link #discard}, or with its transaction. */
    public final class Trial {
        private final long spaceId;
        private final long lastEntry;

        private Trial(long spaceId, long lastEntry) {
            this.spaceId = spaceId;
            this.lastEntry = lastEntry;
        }

        /**
         * Lists the memories changed since {@link SavepointTrial#begin}, by reading this transaction's audit entries.
         */
        public List<MemoryId> touched() {
            return database.list(MemoryId.class, """
                    select distinct subject from audit_entries
                    where space_id = ? and id > ? and at = now() and starts_with(action, 'memory.')
                    """, spaceId, lastEntry);
        }

        public void keep() {
            database.update("release savepoint trial");
        }

        public void discard() {
            database.update("rollback to savepoint trial; release savepoint trial");
        }
    }

    public Trial begin(ScopeRef scopeRef) {
        database.update("savepoint trial");
        return new Trial(
                scopeRef.spaceId(), database.one(Long.class, "select coalesce(max(id), 0) from audit_entries"));
    }
}
