package dev.cairn.domain.conversations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.llm.WaitingPromptRepository;
import dev.cairn.store.Database;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores how long each space keeps its turns, and purges older turns. It never touches memories. */
@Singleton
class RetentionRepository {
    private static final int BATCH = 500;

    /** A time before any turn's date, so that a purge with this cutoff removes nothing. */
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
     * Selects the turns to purge: those in a space, or in one of its scopes, that are older than a time.
     *
     * @param before null to purge turns of any age
     */
    public record Purge(
            long spaceId,
            @JsonProperty("shelf_id") @Nullable Long scopeId,
            @Nullable Instant before) {
        public static Purge nothingOf(long spaceId) {
            return new Purge(spaceId, null, EARLIEST);
        }
    }

    /** What one batch of a purge removed. Zero turns means that the purge is complete. */
    public record Step(int turns, List<Long> sessionIds) {}

    /** The turn counts of a space. {@code retentionDays} is null if turns are kept for ever. */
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

    /** Returns, for each space that has a retention period, a {@link Purge} that selects its expired turns. */
    public List<Purge> due() {
        return database.list(Purge.class, """
                select id as space_id, cast(null as bigint) as scope_id, now() - make_interval(days => retention_days) as before
                from spaces where retention_days is not null order by id
                """);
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
            // Raising the counter makes an index rebuild that has already read these turns repeat its step.
            database.update("update spaces set erasure_counter = erasure_counter + 1 where id = ?", purge.spaceId());
            reports.keepProofsAfterPurge(purge.spaceId(), turnIds);
            archive.keepDerived();
            archive.purge(turnIds);
        }
        // Logged queries are deleted too, because a query is usually the first words of a turn.
        database.update("""
                delete from recent_queries q using shelves h
                where h.space_id = ? and h.id = coalesce(?, h.id) and q.shelf_id = h.id and asked_at < cast(? as timestamptz)
                """, purge.spaceId(), purge.scopeId(), cutoff(purge));
        List<Long> sessionIds = lines.stream().map(Line::sessionId).distinct().toList();
        sessionIds.forEach(id -> audit.record(purge.spaceId(), userId, "session.purged", id));
        return new Step(lines.size(), sessionIds);
    }

    /** Lists the conversations that a purge must skip for now, because they are still being indexed or distilled. */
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
        String query = """
                select t.id as turn_id, t.session_id from turns t join sessions s on s.id = t.session_id
                where t.space_id = ? and not t.purged and s.shelf_id = coalesce(?, s.shelf_id) and t.at < cast(? as timestamptz)
                  and ? = exists (select from jobs where order_key = 'session:' || s.id and finished_at is null and %s)
                order by t.at limit ?
                """.formatted(WaitingPromptRepository.NOT_WAITING);
        return database.list(Line.class, query, purge.spaceId(), purge.scopeId(), cutoff(purge), busy, limit);
    }

    private static String cutoff(Purge purge) {
        return Objects.toString(purge.before(), "infinity");
    }
}
