package dev.cairn.domain.llm;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Stores which LLM endpoints are paused, so that every replica of every service stops calling them. An endpoint is
 * identified by a hash of its settings.
 */
@Singleton
class LlmPauseRepository {
    private final Database database;

    LlmPauseRepository(Database database) {
        this.database = database;
    }

    /** The reason of a pause or a failed call, and when it was first recorded. */
    record StoredFailure(boolean paused, String reason, Instant since) {}

    /** Reads an endpoint's pause and the failure of its last call, each stored under its own key. */
    List<StoredFailure> find(byte[] pauseKey, byte[] lastCallKey) {
        return database.list(
                StoredFailure.class,
                "select endpoint = ? as paused, reason, since from llm_pauses where endpoint in (?, ?)",
                pauseKey,
                pauseKey,
                lastCallKey);
    }

    public void pause(byte[] endpoint, String reason, Duration untilProbe) {
        database.update("""
                insert into llm_pauses (endpoint, reason, probe_at) values (?, ?, now() + make_interval(secs => ?))
                on conflict (endpoint) do update set reason = excluded.reason, probe_at = excluded.probe_at
                """, endpoint, reason, untilProbe.toSeconds());
    }

    /** Claims the next test call to a paused endpoint. Only one replica gets true for each interval. */
    public boolean claimProbe(byte[] endpoint, Duration untilNext) {
        return database.update("""
                update llm_pauses set probe_at = now() + make_interval(secs => ?) where endpoint = ? and probe_at <= now()
                """, untilNext.toSeconds(), endpoint) > 0;
    }

    public void lift(byte[] endpoint) {
        database.update("delete from llm_pauses where endpoint = ?", endpoint);
    }
}
