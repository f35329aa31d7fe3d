package dev.cairn.domain.llm;

import dev.cairn.store.jobs.Job;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whose text an LLM call sends, and whom its tokens are counted to.
 *
 * @param userId null when Cairn acts by itself
 * @param backlog whether the work can wait, and so must leave part of the day's tokens to new conversations
 */
public record LlmAccount(
        long spaceId, @Nullable Long userId, @Nullable UUID jobId, boolean backlog) {
    public static LlmAccount of(Job job) {
        return new LlmAccount(job.spaceId(), job.userId(), job.id(), false);
    }

    public static LlmAccount of(long spaceId, @Nullable Long userId) {
        return new LlmAccount(spaceId, userId, null, false);
    }

    public LlmAccount asBacklog() {
        return new LlmAccount(spaceId, userId, jobId, true);
    }
}
