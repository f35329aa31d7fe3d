package dev.cairn.domain.transfer;

import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.function.Consumer;

/** The items that programs keep, on their way out and in. */
@Singleton
class ValueRows {
    /** A value may be a mebibyte, and its texts as much again. */
    private static final int PAGE_ROWS = 8;

    private final Database database;

    ValueRows(Database database) {
        this.database = database;
    }

    void export(long spaceId, Consumer<ExportItem> out) {
        TablePager.pages(
                database,
                """
                select i.id as position, h.scope, namespace, key, value, texts, ttl_seconds, expires_at, created_at, updated_at
                from items i join shelves h on h.id = i.shelf_id
                where i.space_id = ? and (expires_at is null or expires_at > now())
                """,
                spaceId,
                PAGE_ROWS,
                (row, context) -> new ValueItem(
                        TablePager.scope(row),
                        SqlTypes.strings(row, "namespace"),
                        row.getString("key"),
                        row.getString("value"),
                        SqlTypes.strings(row, "texts"),
                        row.getObject("ttl_seconds", Double.class),
                        SqlTypes.optionalInstant(row, "expires_at"),
                        SqlTypes.instant(row, "created_at"),
                        SqlTypes.instant(row, "updated_at")),
                page -> page.forEach(out));
    }

    public void setTimes(long spaceId, ValueItem item) {
        database.execute(sql -> sql.createUpdate("""
                        update items set created_at = :created, updated_at = :updated,
                            expires_at = coalesce(cast(:expires as timestamptz), expires_at)
                        where space_id = :space and namespace = cast(:namespace as text[]) and key = :key
                        """)
                .bind("created", item.createdAt())
                .bind("updated", item.updatedAt())
                .bind("expires", item.expiresAt())
                .bind("space", spaceId)
                .bindArray("namespace", String.class, item.namespace())
                .bind("key", item.key())
                .execute());
    }
}
