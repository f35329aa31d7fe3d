package dev.cairn.domain.context;

import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores which agent hosts have called the server, and whether their turns are being captured. */
@Singleton
public class AgentHostRepository {
    /**
     * One host, with one token.
     *
     * @param problem the error code that the host's machine last reported for turns that it cannot send
     */
    public record Connected(
            String host,
            long tokenId,
            String tokenName,
            Instant lastSeenAt,
            @Nullable Instant lastCapturedAt,
            long capturedTurns,
            @Nullable String problem) {}

    private final Database database;

    AgentHostRepository(Database database) {
        this.database = database;
    }

    /** Lists the user's hosts whose token is still valid, most recently seen first. */
    public List<Connected> of(long userId) {
        return database.query(sql -> sql.select("""
                        select h.*, t.name from agent_hosts h join tokens t on t.id = h.token_id
                        where t.user_id = ? and t.revoked_at is null and coalesce(t.expires_at, 'infinity') > now()
                        order by h.last_seen_at desc
                        """, userId)
                .map((row, context) -> new Connected(
                        row.getString("host"),
                        row.getLong("token_id"),
                        row.getString("name"),
                        SqlTypes.instant(row, "last_seen_at"),
                        SqlTypes.optionalInstant(row, "last_captured_at"),
                        row.getLong("captured_turns"),
                        row.getString("problem")))
                .list());
    }

    public void seen(long tokenId, String host, @Nullable String problem) {
        database.execute(sql -> sql.createUpdate("""
                        insert into agent_hosts (token_id, host, last_seen_at, problem)
                        values (:token, :host, now(), :problem)
                        on conflict (token_id, host) do update set last_seen_at = now(), problem = excluded.problem
                        """)
                .bind("token", tokenId)
                .bind("host", host)
                .bind("problem", problem)
                .execute());
    }

    public void captured(long tokenId, String host, int turns) {
        database.execute(sql -> sql.execute("""
                insert into agent_hosts as h (token_id, host, last_seen_at, last_captured_at, captured_turns)
                values (?, ?, now(), now(), ?)
                on conflict (token_id, host) do update
                set last_seen_at = now(), last_captured_at = now(), captured_turns = h.captured_turns + excluded.captured_turns
                """, tokenId, host, turns));
    }

    /** How many of the user's conversations were accepted, and then could not be indexed or distilled. */
    public int failedJobs(long userId) {
        return database.query(sql -> sql.select(
                        "select count(*) from jobs where user_id = ? and status = 'failed' and kind = 'conversation'",
                        userId)
                .mapTo(Integer.class)
                .one());
    }
}
