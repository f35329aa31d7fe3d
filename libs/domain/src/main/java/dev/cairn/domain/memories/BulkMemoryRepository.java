package dev.cairn.domain.memories;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Changes many memories at once with SQL, without creating new versions. */
@Singleton
class BulkMemoryRepository {
    private final Database database;

    BulkMemoryRepository(Database database) {
        this.database = database;
    }

    void hide(long request, Collection<MemoryId> memories) {
        database.update("""
                insert into hidden_memories
                select ?, id, coalesce((select status_before from hidden_memories where memory_id = m.id limit 1), status)
                from memories m where id = any(?)
                """, request, SqlTypes.ids(memories));
        database.update("""
                update memories set status = 'deleted', retired_at = coalesce(retired_at, now())
                where id = any(?) and status in ('active', 'archived')
                """, SqlTypes.ids(memories));
    }

    void show(long request) {
        database.update("""
                with shown as (
                    select m.id, h.status_before = 'active' and not exists (
                        select from memories where shelf_id = m.shelf_id and key = m.key and status = 'active') as active
                    from hidden_memories h join memories m on m.id = h.memory_id
                    where h.request_id = ? and m.status = 'deleted' and h.status_before in ('active', 'archived')
                      and not exists (select from hidden_memories where memory_id = m.id and request_id <> ?))
                update memories m set status = case when active then 'active' else 'archived' end,
                                      retired_at = case when not active then retired_at end
                from shown where shown.id = m.id
                """, request, request);
    }

    void removeArchivedSummaries(ScopeRef scopeRef, @Nullable Long sessionId) {
        database.execute(
                sql -> sql.createUpdate("""
                delete from memories m using proposals p
                where m.shelf_id = :shelf and m.derived and m.status = 'archived' and p.made_id = m.id and
                """ + (sessionId == null ? "p.session_id is null" : "p.session_id = :session"))
                        .bind("shelf", scopeRef)
                        .bind("session", sessionId)
                        .execute());
    }

    void markExamined(Collection<Memory> memories) {
        long[] ids = SqlTypes.ids(memories.stream().map(Memory::id).toList());
        int[] versions = memories.stream().mapToInt(Memory::latestVersion).toArray();
        database.update("""
                update memories m set examined_version = (cast(? as integer[]))[array_position(?, m.id)]
                where m.id = any(?)
                """, versions, ids, ids);
    }
}
