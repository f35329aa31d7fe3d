package dev.cairn.domain.memories;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.spi.CitationTransferService;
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
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** Reads memories and review items for an export, and restores the fields that only an import sets. */
@Singleton
class MemoryTransferRepository {
    /**
     * The reason code of a placeholder review item. A memory that was pending review when it was exported gets this
     * item on import, until its real review item is imported.
     */
    public static final String HELD_AT_SOURCE = "held_at_source";

    /** Pages are small, because each memory is loaded with all of its versions. */
    private static final int PAGE_MEMORIES = 10;

    private final Database database;
    private final ScopeRepository scopes;
    private final VersionRepository versions;
    private final EvidenceRepository evidenceRepository;
    private final CitationTransferService citations;

    MemoryTransferRepository(
            Database database,
            ScopeRepository scopes,
            VersionRepository versions,
            EvidenceRepository evidenceRepository,
            CitationTransferService citations) {
        this.database = database;
        this.scopes = scopes;
        this.versions = versions;
        this.evidenceRepository = evidenceRepository;
        this.citations = citations;
    }

    /** A memory that is being exported, without its versions. */
    record ExportedMemory(
            MemoryId id,
            String ref,
            String key,
            MemoryStatus status,
            double confidence,
            @Nested MemoryItem.Lifecycle lifecycle) {}

    void export(ExportRequest request, Consumer<ExportItem> out) {
        long spaceId = request.spaceId();
        String query = """
                select m.*, m.id as position, %s as ref, not m.key_given as key_made_up,
                       coalesce(u.uses, 0) as uses, u.last_used_at,
                       array(select jsonb_build_object('outcome', outcome, 'at', created_at)
                             from memory_outcomes where memory_id = m.id order by id) as outcomes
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
                    SqlTypes.rows(ExportedMemory.class),
                    page -> exportWithVersions(scopeRef, page, out));
        }
    }

    private void exportWithVersions(ScopeRef scopeRef, List<ExportedMemory> page, Consumer<ExportItem> out) {
        long spaceId = scopeRef.spaceId();
        Visibility space = Visibility.ofSpace(spaceId);
        List<Version> all =
                versions.of(space, page.stream().map(ExportedMemory::id).toList());
        Map<Long, List<Span>> spans =
                evidenceRepository.spans(space, all.stream().map(Version::id).toList());
        for (ExportedMemory memory : page) {
            List<MemoryItem.State> states = all.stream()
                    .filter(version -> version.memoryId().equals(memory.id()))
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
                        scopeRef.scope(),
                        memory.key(),
                        memory.status(),
                        memory.confidence(),
                        memory.lifecycle(),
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

    /**
     * Finds the stored memory that an imported memory was exported from. It has the same creation time, which imports
     * preserve, and the same key. If Cairn generated the key, the same first text is enough in place of the key.
     */
    public Optional<MemoryId> findOriginal(
            ScopeRef scopeRef, String key, boolean active, MemoryItem.Lifecycle lifecycle, String firstContent) {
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
                .bind("created", lifecycle.createdAt())
                .bind("renamed", lifecycle.keyMadeUp())
                .bind("active", active)
                .bind("hash", versions.contentHash(scopeRef, firstContent))
                .mapTo(MemoryId.class)
                .findOne());
    }

    /** Restores an imported memory's creation time, verification time, use count and reported outcomes. */
    public void setLifecycle(MemoryId id, MemoryItem.Lifecycle lifecycle, long authorId) {
        database.update("""
                update memories set created_at = ?, verified_at = least(?, now()) where id = ?
                """, lifecycle.createdAt(), lifecycle.verifiedAt(), id);
        if (lifecycle.uses() > 0) {
            Instant lastUsed = Objects.requireNonNullElse(lifecycle.lastUsedAt(), lifecycle.verifiedAt());
            database.update("insert into memory_uses values (?, ?, least(?, now()))", id, lifecycle.uses(), lastUsed);
        }
        lifecycle.outcomes().forEach(use -> database.update("""
                insert into memory_outcomes (memory_id, outcome, author_id, created_at) values (?, ?, ?, ?)
                """, id, use.outcome(), authorId, use.at()));
    }

    /**
     * Sets a version's end and recording time to those in the import file. Each time is only ever moved earlier, so
     * versions never overlap.
     */
    public void setTimes(Version version, MemoryItem.State state) {
        if (state.validTo() == null && state.recordedAt() == null) {
            return;
        }
        database.update("""
                update memory_versions
                set valid_to = least(valid_to, cast(? as timestamptz)), recorded_at = least(recorded_at, cast(? as timestamptz))
                where id = ?
                """, state.validTo(), state.recordedAt(), version.id());
    }

    public boolean hasReview(MemoryId memory, ReviewItem review) {
        return database.one(
                Boolean.class,
                "select exists (select from reviews where memory_id = ? and code = ? and created_at = ?)",
                memory,
                review.code(),
                review.createdAt());
    }

    /**
     * Sets a review item's status, times and result to those in the import file. If the item is pending, the memory's
     * placeholder item ({@link #HELD_AT_SOURCE}) is deleted.
     */
    public void setReview(long id, MemoryId memory, ReviewItem review, @Nullable MemoryId result) {
        boolean pending = review.status() == Review.Status.PENDING;
        Instant resolvedAt = pending ? null : Objects.requireNonNullElse(review.resolvedAt(), review.createdAt());
        database.update("""
                update reviews set status = ?, created_at = ?, result_id = ?, resolved_at = ? where id = ?
                """, review.status(), review.createdAt(), result, resolvedAt, id);
        if (pending) {
            database.update("""
                    delete from reviews where memory_id = ? and code = ? and status = 'pending' and id <> ?
                    """, memory, HELD_AT_SOURCE, id);
        }
    }
}
