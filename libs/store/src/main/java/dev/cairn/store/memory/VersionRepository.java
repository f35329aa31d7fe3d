package dev.cairn.store.memory;

import dev.cairn.core.compare.CanonicalText;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Metadata;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Stores the versions of memories. The periods in which one memory's versions are valid never overlap. */
@Singleton
public class VersionRepository {
    private final Database database;
    private final SpaceHashKeyRepository keys;

    VersionRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Returns the versions of these memories, ordered by memory and then by the start of their validity. */
    public List<Version> of(Visibility visibility, Collection<MemoryId> ids) {
        return database.query(sql -> sql.createQuery("""
                        select *, id as version_id from memory_versions
                        where %s and memory_id = any(:ids)
                        order by memory_id, valid_from, number
                        """.formatted(VisibilitySql.byMemory("memory_versions")))
                .bind("visibility", visibility)
                .bind("ids", SqlTypes.ids(ids))
                .map(VersionRepository::version)
                .list());
    }

    /**
     * Finds the scope's active memories that have ever had this content, ignoring case, spacing and end punctuation.
     * Summaries that Cairn wrote itself are left out.
     */
    public List<MemoryId> memoriesWithContent(ScopeRef scopeRef, String content) {
        return database.list(MemoryId.class, """
                        select distinct m.id from memory_versions v join memories m on m.id = v.memory_id
                        where v.content_hash = ? and m.shelf_id = ? and m.status = 'active' and not m.derived
                        order by m.id
                        """, contentHash(scopeRef, content), scopeRef);
    }

    /**
     * Hashes the content with the space's key. Texts that differ only in case, spacing or end punctuation get the same
     * hash.
     */
    public byte[] contentHash(ScopeRef scopeRef, String content) {
        return keys.hash(scopeRef.spaceId()).of(CanonicalText.of(content));
    }

    /**
     * Stores a version that is valid from {@code validFrom} until the next one begins, and ends the version before it.
     */
    public Version append(
            ScopeRef scopeRef,
            MemoryId id,
            Claim claim,
            @Nullable Completeness completeness,
            Instant validFrom,
            @Nullable Long authorId) {
        byte[] contentHash = contentHash(scopeRef, claim.content());
        return database.query(sql -> sql.createQuery("""
                        with counted as (
                            update memories set latest_version = latest_version + 1 where id = :id
                            returning latest_version
                        ), ended as (
                            update memory_versions set valid_to = :from
                            where memory_id = :id and valid_from <= :from and (valid_to is null or valid_to > :from)
                        )
                        insert into memory_versions (
                            space_id, memory_id, number, content, content_hash, detail, kind, tier, importance, tags,
                            cues, origin, completeness, expires_at, valid_from, valid_to, author_id, metadata)
                        select :space, :id, latest_version, :content, :hash, :detail, :kind, :tier, :importance, :tags,
                               :cues, :origin, :completeness, :expires, :from,
                               (select min(valid_from) from memory_versions where memory_id = :id and valid_from > :from),
                               :author, :metadata
                        from counted
                        returning *, id as version_id
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("id", id)
                .bind("content", claim.content())
                .bind("hash", contentHash)
                .bind("detail", claim.detail())
                .bind("kind", claim.kind())
                .bind("tier", claim.tier())
                .bind("importance", claim.importance())
                .bindArray("tags", String.class, claim.tags())
                .bindArray("cues", String.class, claim.cues())
                .bind("origin", claim.origin())
                .bind("completeness", completeness == null ? null : completeness.label())
                .bind("expires", claim.expiresAt())
                .bind("from", validFrom)
                .bind("author", authorId)
                .bind("metadata", Json.tree(claim.metadata()))
                .map(VersionRepository::version)
                .one());
    }

    /** Ends the version that is valid at {@code time}, without adding a successor. */
    public void end(MemoryId id, Instant time) {
        database.update("""
                update memory_versions set valid_to = ?
                where memory_id = ? and valid_from <= ? and (valid_to is null or valid_to > ?)
                """, time, id, time, time);
    }

    /** Maps a row of {@code memory_versions} whose id is named {@code version_id}. */
    public static Version version(ResultSet row, StatementContext context) throws SQLException {
        return read(row);
    }

    static Version read(ResultSet row) throws SQLException {
        return new Version(
                row.getLong("version_id"),
                new MemoryId(row.getLong("memory_id")),
                row.getInt("number"),
                new Claim(
                        row.getString("content"),
                        row.getString("detail"),
                        SqlTypes.labelled(row, "kind", Kind.class),
                        SqlTypes.labelled(row, "tier", Tier.class),
                        row.getInt("importance"),
                        SqlTypes.strings(row, "tags"),
                        SqlTypes.strings(row, "cues"),
                        SqlTypes.labelled(row, "origin", Origin.class),
                        SqlTypes.optionalInstant(row, "expires_at"),
                        Metadata.read(row.getString("metadata"))),
                row.getString("completeness") == null
                        ? null
                        : SqlTypes.labelled(row, "completeness", Completeness.class),
                SqlTypes.instant(row, "valid_from"),
                SqlTypes.optionalInstant(row, "valid_to"),
                SqlTypes.instant(row, "recorded_at"));
    }
}
