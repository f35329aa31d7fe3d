package dev.cairn.domain.conversations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.llm.WaitingPromptRepository;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How long each space keeps its turns, and the purge of those that are older. Memories are never touched. */
@Singleton
class RetentionRepository {
    private static final int BATCH = 500;

    /** No turn can be dated earlier. */
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");

    private final Database database;
    private final TurnRepository archive;
    private final ReportRepository reports;
    private final AuditLog audit;

    RetentionRepository(Database database, TurnRepository archive, ReportRepository reports, AuditLog audit) {
        this.database = database;
        this.archive = archive;
        this.reports = reports;
        this.audit = audit;
    }

    /**
     * The turns to purge: those of a space, or of one of its scopes, that were said before a time.
     *
     * @param before null for whatever their age
     */
    public record Purge(
            long spaceId,
            @JsonProperty("shelf_id") @Nullable Long scopeId,
            @Nullable Instant before) {
        public static Purge nothingOf(long spaceId) {
            return new Purge(spaceId, null, EARLIEST);
        }
    }

    /** One step of a purge. No turns means that it is complete. */
    public record Step(int turns, List<Long> sessionIds) {}

    /** What a space's archive holds. {@code retentionDays} is null if turns are kept for ever. */
    public record Holdings(
            String space, @Nullable Integer retentionDays, long turns, long unsealedTurns, long purgedTurns) {}

    private record Line(long turnId, long sessionId) {}

    public List<Holdings> holdings(Visibility visibility) {
        return database.query(sql -> sql.select("""
                        select p.id, p.retention_days, count(*) filter (where not purged),
                               count(*) filter (where not purged and not sealed), count(*) filter (where purged)
                        from spaces p left join turns t on t.space_id = p.id
                        where p.id = any(?) group by p.id order by p.id
                        """, visibility)
                .map((row, context) -> new Holdings(
                        visibility.space(row.getLong(1)).name(),
                        row.getObject(2, Integer.class),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5)))
                .list());
    }

    public void keep(Space space, @Nullable Integer days, long userId) {
        database.update("update spaces set retention_days = ? where id = ?", days, space.id());
        audit.record(space.id(), userId, "space.retention_set", space.id());
    }

    /** The purges that the spaces' retention periods call for now. */
    public List<Purge> due() {
        return database.query(sql -> sql.select("""
                        select id, now() - make_interval(days => retention_days) as before
                        from spaces where retention_days is not null order by id
                        """)
                .map((row, context) -> new Purge(row.getLong("id"), null, SqlTypes.instant(row, "before")))
                .list());
    }

    public Optional<Purge> due(long spaceId) {
        return due().stream().filter(purge -> purge.spaceId() == spaceId).findFirst();
    }

    /** Purges the next batch, in the caller's transaction. Skips conversations that a job is working on. */
    public Step purge(Purge purge, @Nullable Long userId) {
        List<Line> due = lines(purge, false, BATCH);
        List<Long> turnIds = archive.leading(due.stream().map(Line::turnId).toList(), TurnRepository.PAGE_BYTES);
        List<Line> lines = due.subList(0, turnIds.size());
        if (!lines.isEmpty()) {
            // A rebuild of the index that has read these turns starts its step again.
            database.update("update spaces set erasure_counter = erasure_counter + 1 where id = ?", purge.spaceId());
            reports.keepProofsAfterPurge(purge.spaceId(), turnIds);
            archive.keepDerived();
            archive.purge(turnIds);
        }
        // A logged query is usually the first words of a turn.
        database.execute(sql -> sql.createUpdate("""
                        delete from recent_queries q using shelves h
                        where h.space_id = :space and h.id = coalesce(:shelf, h.id) and q.shelf_id = h.id
                          and asked_at < cast(:before as timestamptz)
                        """)
                .bind("space", purge.spaceId())
                .bind("shelf", purge.scopeId())
                .bind("before", Objects.toString(purge.before(), "infinity"))
                .execute());
        List<Long> sessionIds = lines.stream().map(Line::sessionId).distinct().toList();
        sessionIds.forEach(id -> audit.record(purge.spaceId(), userId, "session.purged", id));
        return new Step(lines.size(), sessionIds);
    }

    /** The conversations that a purge must leave for now, because they are still being indexed or distilled. */
    public List<Long> busy(Purge purge) {
        return lines(purge, true, BATCH).stream()
                .map(Line::sessionId)
                .distinct()
                .toList();
    }

    public boolean takesMoreThan(Purge purge, int turns) {
        return lines(purge, false, turns + 1).size()
                        + lines(purge, true, turns + 1).size()
                > turns;
    }

    private List<Line> lines(Purge purge, boolean busy, int limit) {
        return database.query(sql -> sql.createQuery("""
                        select t.id, t.session_id from turns t join sessions s on s.id = t.session_id
                        where t.space_id = :space and not t.purged and s.shelf_id = coalesce(:shelf, s.shelf_id)
                          and t.at < cast(:before as timestamptz)
                          and :busy = exists (
                              select from jobs where order_key = 'session:' || s.id and finished_at is null and %s)
                        order by t.at limit :limit
                        """.formatted(WaitingPromptRepository.NOT_WAITING))
                .bind("space", purge.spaceId())
                .bind("shelf", purge.scopeId())
                .bind("before", Objects.toString(purge.before(), "infinity"))
                .bind("busy", busy)
                .bind("limit", limit)
                .map((row, context) -> new Line(row.getLong(1), row.getLong(2)))
                .list());
    }
}
