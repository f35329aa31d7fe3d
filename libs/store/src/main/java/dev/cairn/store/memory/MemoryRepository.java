package dev.cairn.store.memory;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.RowFilter;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes memories' rows, and reads each with its current version. Only code in
 * {@code dev.cairn.domain.memories} may call the methods that change a memory.
 */
@Singleton
public class MemoryRepository {
    private static final String SELECT =
            "select * from current_memories where" + VisibilitySql.scopeRefs("current_memories");

    private final Database database;

    MemoryRepository(Database database) {
        this.database = database;
    }

    public Optional<Memory> find(Visibility visibility, MemoryId id) {
        return Optional.ofNullable(find(visibility, List.of(id)).get(id));
    }

    public Map<MemoryId, Memory> find(Visibility visibility, Collection<MemoryId> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return database.query(sql -> sql.createQuery(SELECT + "and id = any(:ids)")
                .bind("visibility", visibility)
                .bind("ids", SqlTypes.ids(ids))
                .mapTo(Memory.class)
                .collect(Collectors.toMap(Memory::id, memory -> memory)));
    }

    /** Returns the visible memories in the order of their ids in the list. */
    public List<Memory> findInOrder(Visibility visibility, List<MemoryId> ids) {
        return ids.stream()
                .map(find(visibility, ids)::get)
                .filter(Objects::nonNull)
                .toList();
    }

    /**
     * Returns every memory with this key, whatever its status, newest first. The {@code user:} scopes of an
     * application's end users are left out, unless the token is limited to them.
     */
    public List<Memory> withKey(Visibility visibility, String key) {
        return database.query(sql -> sql.createQuery(
                        SELECT + "and key = :key and" + VisibilitySql.unnamed("scope") + "order by id desc")
                .bind("visibility", visibility)
                .bind("key", key)
                .mapTo(Memory.class)
                .list());
    }

    public Optional<Memory> activeWithKey(ScopeRef scopeRef, String key) {
        return database.find(
                Memory.class,
                "select * from current_memories where shelf_id = ? and key = ? and status = 'active'",
                scopeRef,
                key);
    }

    /** Lists memories, newest first. A null scope means every scope, and a null kind every kind but summaries. */
    public Page<Memory> list(
            Visibility visibility,
            @Nullable Scope scope,
            MemoryStatus status,
            @Nullable Kind kind,
            RowFilter only,
            PageRequest page) {
        List<Memory> rows = database.query(sql -> only.bind(sql.createQuery(SELECT
                        + """
                        and status = :status and id < :before and %s and %s
                        and (status <> 'active' or expires_at is null or expires_at > now())
                        and (kind = :kind or cast(:kind as text) is null and (kind <> 'summary' or kind = any (:onlyKinds)))
                        order by id desc limit :limit
                        """.formatted(
                                        scope == null ? "cast(:scope as text) is null" : "scope = :scope",
                                        RowFilter.version("current_memories", "version_id"))))
                .bind("visibility", visibility)
                .bind("status", status)
                .bind("before", page.before())
                .bind("scope", scope == null ? null : scope.name())
                .bind("kind", kind == null ? null : kind.label())
                .bind("limit", page.limit() + 1)
                .mapTo(Memory.class)
                .list());
        return Page.of(rows, page.limit(), memory -> memory.id().value());
    }

    /** Returns active memories, from all spaces, whose last version has expired. The scheduled upkeep archives them. */
    public List<Memory> expired(int limit) {
        return database.list(Memory.class, """
                        select * from current_memories
                        where status = 'active' and expires_at <= now() and valid_to is null
                          and id in (select memory_id from memory_versions where expires_at <= now())
                        order by id limit ?
                        """, limit);
    }

    /** Inserts a memory's row. The caller must add its first version in the same transaction. */
    public MemoryId insert(ScopeRef scopeRef, String key, boolean keyGiven, MemoryStatus status, double confidence) {
        return database.one(MemoryId.class, """
                        insert into memories (space_id, shelf_id, key, key_given, status, confidence)
                        values (?, ?, ?, ?, ?, ?) returning id
                        """, scopeRef.spaceId(), scopeRef, key, keyGiven, status, confidence);
    }

    /** Sets the status. For any status but active, {@code since} is stored as the time when the memory ended. */
    public void setStatus(MemoryId id, MemoryStatus status, Instant since) {
        database.update(
                "update memories set status = ?, retired_at = ? where id = ?",
                status,
                status == MemoryStatus.ACTIVE ? null : since,
                id);
    }

    /**
     * Replaces a generated key with the suggested one. It does nothing if the writer chose the memory's key, or if the
     * suggested key belongs to a memory in the scope that is active or pending review.
     */
    public void suggestKey(MemoryId id, String key) {
        database.update("""
                update memories m set key = ?
                where id = ? and not key_given and not exists (
                    select from memories
                    where space_id = m.space_id and key = ? and shelf_id = m.shelf_id
                      and status in ('active', 'candidate'))
                """, key, id, key);
    }

    public void setScope(MemoryId id, ScopeRef scopeRef) {
        database.update("update memories set shelf_id = ? where id = ?", scopeRef, id);
    }

    public void setConfidence(MemoryId id, double confidence) {
        database.update("update memories set confidence = ? where id = ?", confidence, id);
    }

    public void markVerified(MemoryId id) {
        database.update("update memories set verified_at = now() where id = ?", id);
    }

    public void setVerified(MemoryId id, Instant time) {
        database.update("update memories set verified_at = ? where id = ?", time, id);
    }

    public void markDerived(MemoryId id) {
        database.update("update memories set derived = true where id = ?", id);
    }

    public void remove(MemoryId id) {
        database.update("delete from memories where id = ?", id);
    }

    /** Keeps the memory from being erased until the transaction ends. */
    public void hold(MemoryId id) {
        database.update("select from memories where id = ? for key share", id);
    }

    public void markDecidedByPerson(MemoryId id) {
        database.update("update memories set decided_by_person = true where id = ?", id);
    }

    /** Maps a row of {@code current_memories}. */
    public static Memory memory(ResultSet row, StatementContext context) throws SQLException {
        return read(row);
    }

    public static Memory read(ResultSet row) throws SQLException {
        return new Memory(
                new MemoryId(row.getLong("id")),
                SqlTypes.scopeRef(row),
                row.getString("key"),
                row.getBoolean("key_given"),
                SqlTypes.labelled(row, "status", MemoryStatus.class),
                row.getDouble("confidence"),
                row.getInt("latest_version"),
                row.getBoolean("decided_by_person"),
                SqlTypes.instant(row, "created_at"),
                SqlTypes.instant(row, "verified_at"),
                VersionRepository.read(row));
    }
}
