package dev.cairn.domain.status;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Counts recent activity, for the console's overview. */
@Singleton
class ActivityRepository {
    private static final String DAYS = """
            from unnest(:starts, :stops) as bounds(opens, closes), to_timestamp(opens) as start, to_timestamp(closes) as stop
            order by start
            """;
    private static final String ON_THE_DAY = "%1$s >= start and %1$s < stop";

    private final Database database;

    ActivityRepository(Database database) {
        this.database = database;
    }

    /**
     * Counts the memory versions ({@code first}) and the conversations ({@code second}) that were stored on each of the
     * last {@code days} days.
     */
    public List<DayActivity> writes(Space space, int days, ZoneId zone) {
        return days(
                """
                (select count(*) from memory_versions where space_id = :id and %s),
                (select count(*) from sessions where space_id = :id and %s)
                """.formatted(ON_THE_DAY.formatted("recorded_at"), ON_THE_DAY.formatted("created_at")),
                space.whole().id(),
                days,
                zone);
    }

    /**
     * Counts the LLM tokens ({@code first}) that were spent for the user, in any space, on each of the last {@code
     * days} days. These are UTC days, because usage is stored that way.
     */
    public List<DayActivity> tokens(long userId, int days) {
        return days("""
                (select coalesce(sum(tokens), 0) from llm_usage
                 where user_id = :id and day = cast(start at time zone 'UTC' as date)), 0
                """, userId, days, ZoneOffset.UTC);
    }

    /** Returns when the oldest write that is not searchable yet was accepted. */
    public Optional<Instant> unsearchableSince(Visibility visibility) {
        return database.find(Instant.class, """
                        select created_at from jobs
                        where finished_at is null and stage in ('indexing', 'writing') and space_id = any(?)
                        order by created_at limit 1
                        """, visibility);
    }

    private List<DayActivity> days(String figures, long id, int days, ZoneId zone) {
        LocalDate today = LocalDate.now(zone);
        List<Long> midnights = today.minusDays(days - 1)
                .datesUntil(today.plusDays(2))
                .map(date -> date.atStartOfDay(zone).toEpochSecond())
                .toList();
        return database.query(sql -> sql.createQuery("select start, " + figures + DAYS)
                .bind("id", id)
                .bindArray("starts", Long.class, midnights.subList(0, days))
                .bindArray("stops", Long.class, midnights.subList(1, days + 1))
                .map((row, context) -> new DayActivity(
                        LocalDate.ofInstant(SqlTypes.instant(row, "start"), zone), row.getLong(2), row.getLong(3)))
                .list());
    }
}
