package dev.cairn.memory.llm;

import dev.cairn.store.jobs.Job;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whose text an LLM call sends, and whom its tokens are counted to.
 *
 * @param userId null when Cairn acts by itself
 * @param backlog whether the work can wait, and so must leave part of the day's tokens to new conversations
 */
public record Payer(
        long spaceId, @Nullable Long userId, @Nullable UUID jobId, boolean backlog) {
    public static Payer of(Job job) {
        return new Payer(job.spaceId(), job.userId(), job.id(), false);
    }

    public static Payer of(long spaceId, @Nullable Long userId) {
        return new Payer(spaceId, userId, null, false);
    }

    public Payer asBacklog() {
        return new Payer(spaceId, userId, jobId, true);
    }
}
