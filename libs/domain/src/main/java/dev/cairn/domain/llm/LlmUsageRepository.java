package dev.cairn.domain.llm;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Counts LLM tokens by day, user and job. Days are UTC, by the database's clock. */
@Singleton
public class LlmUsageRepository {
    private static final String TODAY = "cast(now() at time zone 'UTC' as date)";

    private final Database database;

    LlmUsageRepository(Database database) {
        this.database = database;
    }

    public void add(@Nullable Long userId, @Nullable UUID jobId, long tokens) {
        database.update("""
                insert into llm_usage values (%s, ?, 1, ?) on conflict (day, user_id)
                do update set calls = llm_usage.calls + 1, tokens = llm_usage.tokens + excluded.tokens
                """.formatted(TODAY), userId, tokens);
        if (jobId != null) {
            database.update("update jobs set llm_tokens = llm_tokens + ? where id = ?", tokens, jobId);
        }
    }

    public long today() {
        return sum("llm_usage where day = " + TODAY, "tokens");
    }

    public long today(long userId) {
        return sum("llm_usage where user_id = ? and day = " + TODAY, "tokens", userId);
    }

    public long ofJob(UUID jobId) {
        return sum("jobs where id = ?", "llm_tokens", jobId);
    }

    private long sum(String rows, String column, Object... values) {
        return database.one(Long.class, "select coalesce(sum(" + column + "), 0) from " + rows, values);
    }
}
