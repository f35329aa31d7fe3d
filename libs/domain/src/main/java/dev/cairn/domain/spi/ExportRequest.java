package dev.cairn.domain.spi;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import org.jspecify.annotations.Nullable;

/**
 * Says what is exported, and for whom.
 *
 * @param only the one scope to export, or null for all scopes
 * @param forReading whether the export is Markdown for a person, which shows only the latest state of each task
 * @param byPerson false for an agent, which is not given text that the admission gate refused
 */
public record ExportRequest(long spaceId, @Nullable ScopeRef only, long userId, boolean forReading, boolean byPerson) {
    /**
     * Returns an SQL condition that selects the rows to export from a table with {@code space_id} and {@code shelf_id}
     * (the scope's id). Bind {@link #owner} to its one parameter.
     */
    public String rows(String table) {
        return table + (only == null ? ".space_id = ?" : ".shelf_id = ?");
    }

    public long owner() {
        return only == null ? spaceId : only.id();
    }

    /** Whether the export includes this scope. Null stands for settings of the whole space. */
    public boolean covers(@Nullable Scope scope) {
        return only == null || only.scope().equals(scope);
    }
}
