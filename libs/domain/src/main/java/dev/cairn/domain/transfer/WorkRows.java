package dev.cairn.domain.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.work.Confirmation;
import dev.cairn.domain.workingmemory.ConfirmationRepository;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.function.Consumer;

/** Working memories and confirmations, on their way out and in. */
@Singleton
class WorkRows {
    private final Database database;

    WorkRows(Database database) {
        this.database = database;
    }

    /** A working memory is its user's alone, so only that user's are exported. */
    void export(long spaceId, long userId, Consumer<ExportItem> out) {
        database.query(sql -> sql.select("""
                        select w.*, h.scope from working_memories w join shelves h on h.id = w.shelf_id
                        where w.space_id = ? and w.user_id = ? and w.state is not null order by w.updated_at
                        """, spaceId, userId)
                        .map((row, context) -> new WorkingMemoryItem(
                                TablePager.scope(row),
                                row.getString("session").isEmpty() ? null : row.getString("session"),
                                Json.read(row.getString("state"), JsonNode.class),
                                row.getInt("turn_watermark"),
                                SqlTypes.instant(row, "updated_at")))
                        .list())
                .forEach(out);
        TablePager.items(
                database,
                "select c.*, c.id as position, h.scope from confirmations c join shelves h on h.id = c.shelf_id where c.space_id = ?",
                spaceId,
                (row, context) -> {
                    Confirmation asked = ConfirmationRepository.read(row, context);
                    return new ConfirmationItem(
                            asked.scopeRef().scope(), asked.question(), asked.queuedAt(), asked.answer());
                },
                out);
    }

    public void setTime(ScopeRef scopeRef, long userId, String session, Instant at) {
        database.execute(sql -> sql.execute(
                "update working_memories set updated_at = least(?, now()) where shelf_id = ? and user_id = ? and session = ?",
                at,
                scopeRef,
                userId,
                session));
    }

    public void setTime(Confirmation confirmation, Instant queuedAt) {
        database.execute(sql ->
                sql.execute("update confirmations set queued_at = ? where id = ?", queuedAt, confirmation.position()));
    }
}
