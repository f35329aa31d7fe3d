package dev.cairn.domain.memories;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.spi.CitationService;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads memories and review items for an export, and restores the fields that only an import sets. */
@Singleton
class MemoryTransferRepository {
    /** The code of the placeholder review item that a candidate has until its own item is imported. */
    public static final String HELD_AT_SOURCE = "held_at_source";

    /** Each is read with all of its versions. */
    private static final int PAGE_MEMORIES = 10;

    private final Database database;
    private final ScopeRepository scopes;
    private final VersionRepository versions;
    private final EvidenceRepository evidenceRepository;
    private final CitationService citations;

    MemoryTransferRepository(
            Database database,
            ScopeRepository scopes,
            VersionRepository versions,
            EvidenceRepository evidenceRepository,
            CitationService citations) {
        this.database = database;
        this.scopes = scopes;
        this.versions = versions;
        this.evidenceRepository = evidenceRepository;
        this.citations = citations;
    }

    void export(ExportRequest request, Consumer<ExportItem> out) {
        long spaceId = request.spaceId();
        String query = """
                select m.*, m.id as position, %s as ref, coalesce(u.uses, 0) as uses, u.last_used_at,
                    coalesce((select json_agg(json_build_object('outcome', outcome, 'at', created_at) order by id)
                        from memory_outcomes where memory_id = m.id), '[]') as outcomes
                from memories m left join memory_uses u on u.memory_id = m.id
                where m.shelf_id = ? and not m.derived and %s
                """.formatted(TablePager.ref("m"), shown(request));
        for (ScopeRef scopeRef :
                request.only() == null ? scopes.readable(Visibility.ofSpace(spaceId), null) : List.of(request.only())) {
            TablePager.pages(
                    database,
                    query,
                    scopeRef,
                    PAGE_MEMORIES,
                    (row, context) -> Map.entry(new MemoryId(row.getLong("id")), memory(row, scopeRef)),
                    page -> exportWithVersions(spaceId, page, out));
        }
    }

    private void exportWithVersions(
            long spaceId, List<Map.Entry<MemoryId, MemoryItem>> page, Consumer<ExportItem> out) {
        Visibility space = Visibility.ofSpace(spaceId);
        List<Version> all =
                versions.of(space, page.stream().map(Map.Entry::getKey).toList());
        Map<Long, List<Span>> spans =
                evidenceRepository.spans(space, all.stream().map(Version::id).toList());
        for (Map.Entry<MemoryId, MemoryItem> entry : page) {
            MemoryItem memory = entry.getValue();
            List<MemoryItem.State> states = all.stream()
                    .filter(version -> version.memoryId().equals(entry.getKey()))
                    .sorted(Comparator.comparingInt(Version::number))
                    .map(version -> new MemoryItem.State(
                            version.claim(),
                            version.completeness(),
                            version.validFrom(),
                            version.validTo(),
                            version.recordedAt(),
                            citations.cite(spaceId, spans.getOrDefault(version.id(), List.of()))))
                    .toList();
            if (!states.isEmpty()) {
                out.accept(new MemoryItem(
                        memory.ref(),
                        memory.scope(),
                        memory.key(),
                        memory.status(),
                        memory.confidence(),
                        memory.standing(),
                        states));
            }
        }
    }

    void exportReviews(ExportRequest request, Consumer<ExportItem> out) {
        String query = """
                select replaces, refused, code, reason, status, created_at, resolved_at,
                       r.id as position, %s as memory, %s as related, %s as result,
                       array(select %s from memories ended where ended.id = any(r.ends)) as ends
                from reviews r
                where %s and exists (select from memories m where m.id = r.memory_id and %s)
                """.formatted(
                        TablePager.refOf("memories", "r.memory_id"),
                        TablePager.refOf("memories", "r.related_id"),
                        TablePager.refOf("memories", "r.result_id"),
                        TablePager.refOf("memories", "ended.id"),
                        request.rows("r"),
                        shown(request));
        TablePager.items(database, query, request.owner(), ReviewItem.class, out);
    }

    private static String shown(ExportRequest request) {
        return request.byPerson() ? "true" : "not " + ReviewRepository.REFUSED;
    }

    /** Finds the same memory by its time of creation, which an import keeps. */
    public Optional<MemoryId> same(
            ScopeRef scopeRef, String key, boolean active, MemoryItem.Lifecycle standing, String firstContent) {
        return database.query(sql -> sql.createQuery("""
                        select id from (
                            select id, 1 as rank, status from memories
                            where space_id = :space and key = :key and shelf_id = :shelf and created_at = :created
                            union all
                            select m.id, 2, status from memory_versions v join memories m on m.id = v.memory_id
                            where :renamed and v.content_hash = :hash and v.number = 1 and not m.key_given
                                and m.shelf_id = :shelf and m.created_at = :created and m.status <> 'archived'
                        ) found order by rank, (status = 'active') <> :active, id limit 1
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("key", key)
                .bind("shelf", scopeRef)
                .bind("created", standing.createdAt())
                .bind("renamed", standing.keyMadeUp())
                .bind("active", active)
                .bind("hash", versions.contentHash(scopeRef, firstContent))
                .mapTo(MemoryId.class)
                .findOne());
    }

    /** Restores an imported memory's status and times. None of the times may lie in the future. */
    public void setStanding(MemoryId id, MemoryItem.Lifecycle standing, long authorId) {
        database.execute(sql -> {
            sql.execute(
                    "update memories set created_at = ?, verified_at = least(?, now()) where id = ?",
                    standing.createdAt(),
                    standing.verifiedAt(),
                    id);
            if (standing.uses() > 0) {
                sql.execute(
                        "insert into memory_uses values (?, ?, least(?, now()))",
                        id,
                        standing.uses(),
                        Objects.requireNonNullElse(standing.lastUsedAt(), standing.verifiedAt()));
            }
            standing.outcomes()
                    .forEach(use -> sql.execute(
                            "insert into memory_outcomes (memory_id, outcome, author_id, created_at) values (?, ?, ?, ?)",
                            id,
                            use.outcome(),
                            authorId,
                            use.at()));
        });
    }

    /** Restores an imported version's times. It can only end a version earlier, so versions never overlap. */
    public void setTimes(Version version, MemoryItem.State state) {
        if (state.validTo() == null && state.recordedAt() == null) {
            return;
        }
        database.execute(sql -> sql.createUpdate("""
                        update memory_versions
                        set valid_to = least(valid_to, cast(:to as timestamptz)),
                            recorded_at = least(recorded_at, cast(:recorded as timestamptz))
                        where id = :id
                        """)
                .bind("to", state.validTo())
                .bind("recorded", state.recordedAt())
                .bind("id", version.id())
                .execute());
    }

    public boolean hasReview(MemoryId memory, ReviewItem review) {
        return database.one(
                Boolean.class,
                "select exists (select from reviews where memory_id = ? and code = ? and created_at = ?)",
                memory,
                review.code(),
                review.createdAt());
    }

    /** Restores an imported review item. A pending one replaces the candidate's placeholder. */
    public void setReview(long id, MemoryId memory, ReviewItem review, @Nullable MemoryId result) {
        database.execute(sql -> {
            sql.createUpdate("""
                            update reviews set status = :status, created_at = :created, result_id = :result,
                                resolved_at = case when :status <> 'pending' then coalesce(cast(:resolved as timestamptz), :created) end
                            where id = :id
                            """)
                    .bind("status", review.status())
                    .bind("created", review.createdAt())
                    .bind("result", result == null ? null : Long.valueOf(result.value()))
                    .bind("resolved", review.resolvedAt())
                    .bind("id", id)
                    .execute();
            if (review.status() == Review.Status.PENDING) {
                sql.execute(
                        "delete from reviews where memory_id = ? and code = ? and status = 'pending' and id <> ?",
                        memory,
                        HELD_AT_SOURCE,
                        id);
            }
        });
    }

    private static MemoryItem memory(ResultSet row, ScopeRef scopeRef) throws SQLException {
        MemoryItem.Lifecycle standing = new MemoryItem.Lifecycle(
                !row.getBoolean("key_given"),
                row.getBoolean("decided_by_person"),
                SqlTypes.instant(row, "created_at"),
                SqlTypes.instant(row, "verified_at"),
                SqlTypes.optionalInstant(row, "retired_at"),
                row.getLong("uses"),
                SqlTypes.optionalInstant(row, "last_used_at"),
                List.of(Json.read(row.getString("outcomes"), MemoryItem.Use[].class)));
        return new MemoryItem(
                row.getString("ref"),
                scopeRef.scope(),
                row.getString("key"),
                SqlTypes.labelled(row, "status", MemoryStatus.class),
                row.getDouble("confidence"),
                standing,
                List.of());
    }
}
