package dev.cairn.store.space;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What has been going on in a space lately. Days are UTC. */
@Singleton
public class Activity {
    private static final String DAYS = """
            from generate_series(date_trunc('day', now(), 'UTC') - (:days - 1) * interval '24 hours',
                                 now(), interval '24 hours') as start
            order by start
            """;
    private static final String ON_THE_DAY = "%1$s >= start and %1$s < start + interval '24 hours'";

    private final Database database;

    Activity(Database database) {
        this.database = database;
    }

    /** A day's two figures, which the method that returns it names. */
    public record Day(Instant start, long first, long second) {}

    /** The memory versions and the conversations that were stored on each of the last days. */
    public List<Day> writes(Space space, int days) {
        return days(
                """
                (select count(*) from memory_versions where space_id = :id and %s),
                (select count(*) from sessions where space_id = :id and %s)
                """.formatted(ON_THE_DAY.formatted("recorded_at"), ON_THE_DAY.formatted("created_at")),
                space.whole().id(),
                days);
    }

    /** The LLM tokens that were spent for the user on each of the last days, in any space. */
    public List<Day> tokens(long userId, int days) {
        return days("""
                (select coalesce(sum(tokens), 0) from llm_usage
                 where user_id = :id and day = cast(start at time zone 'UTC' as date)), 0
                """, userId, days);
    }

    /** When the oldest write that search cannot find yet was accepted. */
    public Optional<Instant> unsearchableSince(Visibility visibility) {
        return database.query(sql -> sql.select("""
                        select created_at from jobs
                        where finished_at is null and stage in ('indexing', 'writing') and space_id = any(?)
                        order by created_at limit 1
                        """, visibility)
                .map((row, context) -> SqlTypes.instant(row, "created_at"))
                .findOne());
    }

    private List<Day> days(String figures, long id, int days) {
        return database.query(sql -> sql.createQuery("select start, " + figures + DAYS)
                .bind("id", id)
                .bind("days", days)
                .map((row, context) -> new Day(SqlTypes.instant(row, "start"), row.getLong(2), row.getLong(3)))
                .list());
    }
}
