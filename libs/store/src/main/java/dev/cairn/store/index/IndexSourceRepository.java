package dev.cairn.store.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the memories and turns that the index is made from, together with their entries, for checking and rebuilding
 * it.
 */
@Singleton
public class IndexSourceRepository {
    /**
     * A version of a memory.
     *
     * @param served whether the memory's status allows search to return this version
     * @param indexedTerms the terms of the version's index entry; null if there is no entry in the memory's scope
     */
    public record StoredVersion(
            ScopeRef scopeRef,
            String key,
            Version version,
            boolean served,
            @Nullable Set<String> indexedTerms) {}

    private final Database database;

    IndexSourceRepository(Database database) {
        this.database = database;
    }

    /** Returns a page of memory versions in order of id. */
    public List<StoredVersion> versions(Visibility visibility, long afterId, int limit) {
        return database.query(sql -> sql.select("""
                        select v.*, v.id as version_id, m.shelf_id, h.scope, m.key, m.status in ('active', 'archived') as served,
                               (select tsvector_to_array(terms) from index_entries
                                where version_id = v.id and shelf_id = m.shelf_id) as terms
                        from (select * from memory_versions where space_id = any(?) and id > ? order by id limit ?) v
                        join memories m on m.id = v.memory_id join shelves h on h.id = m.shelf_id
                        order by v.id
                        """, visibility, afterId, limit)
                .map((row, context) -> new StoredVersion(
                        SqlTypes.scopeRef(row),
                        row.getString("key"),
                        VersionRepository.version(row, context),
                        row.getBoolean("served"),
                        row.getArray("terms") == null ? null : Set.copyOf(SqlTypes.strings(row, "terms"))))
                .list());
    }

    /**
     * Returns a page of the ids of the turns that should be in the index. Turns that are still pending for an indexing
     * job are left out, and so are turns whose text has been purged.
     */
    public List<Long> indexedTurns(Visibility visibility, long afterId, int limit) {
        return database.list(Long.class, """
                        select t.id from turns t join sessions s on s.id = t.session_id
                        where t.space_id = any(?) and t.id > ? and t.line <= s.indexed_through and not t.purged
                        order by t.id limit ?
                        """, visibility, afterId, limit);
    }

    /** Counts the turns that are recorded as indexed but have no entry in their session's scope. */
    public long turnsWithoutEntries(Visibility visibility) {
        return database.one(Long.class, """
                        select count(*) from sessions s join turns t on t.session_id = s.id and t.line <= s.indexed_through
                        where s.space_id = any(?)
                          and not t.purged
                          and not exists (select from index_entries where turn_id = t.id and shelf_id = s.shelf_id)
                        """, visibility);
    }

    /**
     * Returns the line numbers, from {@code first} to {@code last}, of the session's turns that have a passage withheld
     * as a planted instruction.
     */
    public Set<Integer> withheldLines(Visibility visibility, long sessionId, int first, int last) {
        return database.query(sql -> sql.createQuery("""
                        select t.line from turns t join index_entries e on e.turn_id = t.id
                        where %s and t.session_id = :session and t.line between :first and :last
                          and e.withheld and e.span_end > e.span_start
                        """.formatted(VisibilitySql.bySession("t")))
                .bind("visibility", visibility)
                .bind("session", sessionId)
                .bind("first", first)
                .bind("last", last)
                .mapTo(Integer.class)
                .set());
    }
}
