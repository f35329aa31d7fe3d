package dev.cairn.domain.context;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores which agent hosts have called the server, and whether their turns are being captured. */
@Singleton
public class AgentHostRepository {
    /**
     * An agent host, such as Claude Code, that has called the server with a particular token.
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
        return database.list(Connected.class, """
                        select h.*, t.name as token_name from agent_hosts h join tokens t on t.id = h.token_id
                        where t.user_id = ? and t.revoked_at is null and coalesce(t.expires_at, 'infinity') > now()
                        order by h.last_seen_at desc
                        """, userId);
    }

    public void seen(long tokenId, String host, @Nullable String problem) {
        database.update("""
                        insert into agent_hosts (token_id, host, last_seen_at, problem)
                        values (?, ?, now(), ?)
                        on conflict (token_id, host) do update set last_seen_at = now(), problem = excluded.problem
                        """, tokenId, host, problem);
    }

    public void captured(long tokenId, String host, int turns) {
        database.update("""
                insert into agent_hosts as h (token_id, host, last_seen_at, last_captured_at, captured_turns)
                values (?, ?, now(), now(), ?)
                on conflict (token_id, host) do update
                set last_seen_at = now(), last_captured_at = now(), captured_turns = h.captured_turns + excluded.captured_turns
                """, tokenId, host, turns);
    }

    /** Counts the user's conversations that were accepted but then could not be indexed or distilled. */
    public int failedJobs(long userId) {
        return database.one(
                Integer.class,
                "select count(*) from jobs where user_id = ? and status = 'failed' and kind = 'conversation'",
                userId);
    }
}
