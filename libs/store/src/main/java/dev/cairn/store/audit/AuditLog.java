package dev.cairn.store.audit;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Who did what to which row, in the same transaction as the deed. It never holds content. */
@Singleton
public class AuditLog {
    private final Database database;

    AuditLog(Database database) {
        this.database = database;
    }

    /**
     * Appends an entry.
     *
     * @param userId null when Cairn acted by itself
     * @param action such as {@code memory.revised}; its first word says what {@code subject} is the id of
     */
    public void record(@Nullable Long spaceId, @Nullable Long userId, String action, Object subject) {
        database.execute(sql -> sql.createUpdate(
                        "insert into audit_entries (space_id, user_id, action, subject) values (?, ?, ?, ?)")
                .bind(0, spaceId)
                .bind(1, userId)
                .bind(2, action)
                .bind(3, subject.toString())
                .execute());
    }
}
