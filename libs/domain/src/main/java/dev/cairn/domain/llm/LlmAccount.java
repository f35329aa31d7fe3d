package dev.cairn.domain.llm;

import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.jobs.Job;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the space whose text an LLM call sends, and the user and job that its tokens are charged to.
 *
 * @param userId null when Cairn acts by itself
 * @param backlog whether the work can wait, and so must leave part of the day's tokens to new conversations
 * @param ownWork whether the call goes to the user's own model, if they have one
 */
public record LlmAccount(
        long spaceId, @Nullable Long userId, @Nullable UUID jobId, boolean backlog, boolean ownWork) {

    public static LlmAccount of(Job job) {
        return new LlmAccount(job.spaceId(), job.userId(), job.id(), false, false);
    }

    public static LlmAccount of(long spaceId, @Nullable Long userId) {
        return new LlmAccount(spaceId, userId, null, false, false);
    }

    public LlmAccount asBacklog() {
        return new LlmAccount(spaceId, userId, jobId, true, ownWork);
    }

    /** Allows the user's own model. The job must be able to wait, and must send no other user's conversation. */
    public LlmAccount asOwnWork() {
        return new LlmAccount(spaceId, userId, jobId, backlog, true);
    }

    /** Allows the user's own model, unless the scope holds the conversations of an application's end user. */
    public LlmAccount asOwnWork(ScopeRef where) {
        return where.scope().isEndUser() ? this : asOwnWork();
    }
}
