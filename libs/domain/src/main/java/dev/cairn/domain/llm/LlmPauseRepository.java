package dev.cairn.domain.llm;

import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The pause that every replica of every service honours. An endpoint is named by a hash of its settings. */
@Singleton
class LlmPauseRepository {
    private final Database database;

    LlmPauseRepository(Database database) {
        this.database = database;
    }

    /** Why an endpoint is paused, and since when. */
    public record Pause(String reason, Instant since) {}

    public Optional<Pause> find(byte[] endpoint) {
        return database.query(sql -> sql.createQuery("select reason, since from llm_pauses where endpoint = :endpoint")
                .bind("endpoint", endpoint)
                .map((row, context) -> new Pause(row.getString("reason"), SqlTypes.instant(row, "since")))
                .findOne());
    }

    public void pause(byte[] endpoint, String reason, Duration untilProbe) {
        database.execute(sql -> sql.execute("""
                insert into llm_pauses (endpoint, reason, probe_at) values (?, ?, now() + make_interval(secs => ?))
                on conflict (endpoint) do update set reason = excluded.reason, probe_at = excluded.probe_at
                """, endpoint, reason, untilProbe.toSeconds()));
    }

    /** True for the one caller who may probe the paused endpoint now. */
    public boolean claimProbe(byte[] endpoint, Duration untilNext) {
        return 0 < database.query(sql -> sql.execute("""
                update llm_pauses set probe_at = now() + make_interval(secs => ?) where endpoint = ? and probe_at <= now()
                """, untilNext.toSeconds(), endpoint));
    }

    public void lift(byte[] endpoint) {
        database.execute(sql -> sql.createUpdate("delete from llm_pauses where endpoint = :endpoint")
                .bind("endpoint", endpoint)
                .execute());
    }
}
