package dev.cairn.domain.llm;

import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.jobs.Job;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the space whose text an LLM call sends, and the user and job that its tokens are charged to.
 *
 * @param userId null when Cairn acts by itself
 * @param backlog whether the work is not urgent. Such work stops before the daily token cap is reached, which leaves
 *     tokens for new conversations.
 * @param ownWork whether the call goes to the user's own model (one that an agent host runs on their machine), if they
 *     have one
 */
public record LlmCallAccount(
        long spaceId, @Nullable Long userId, @Nullable UUID jobId, boolean backlog, boolean ownWork) {

    public static LlmCallAccount of(Job job) {
        return new LlmCallAccount(job.spaceId(), job.userId(), job.id(), false, false);
    }

    public static LlmCallAccount of(long spaceId, @Nullable Long userId) {
        return new LlmCallAccount(spaceId, userId, null, false, false);
    }

    public LlmCallAccount asBacklog() {
        return new LlmCallAccount(spaceId, userId, jobId, true, ownWork);
    }

    /**
     * Returns a copy whose calls may go to the user's own model. Use it only for a job that can wait for that user's
     * machine, and whose prompts contain no other user's conversation.
     */
    public LlmCallAccount asOwnWork() {
        return new LlmCallAccount(spaceId, userId, jobId, backlog, true);
    }

    /** Returns {@link #asOwnWork()}, or this account unchanged if the scope belongs to an application's end user. */
    public LlmCallAccount asOwnWork(ScopeRef where) {
        return where.scope().isEndUser() ? this : asOwnWork();
    }
}
