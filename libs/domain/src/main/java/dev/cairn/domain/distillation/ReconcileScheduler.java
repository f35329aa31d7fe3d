package dev.cairn.domain.distillation;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.distillation.LlmConflictResolver.ApprovalInput;
import dev.cairn.domain.distillation.LlmConflictResolver.NearMissInput;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.memories.HeldMemoryApproved;
import dev.cairn.domain.memories.MemoryChanged;
import dev.cairn.domain.memories.NearMissFlagged;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;

/**
 * Queues the jobs in which the LLM checks how a write affects other memories. Each is queued in the write's
 * transaction.
 */
@Singleton
class ReconcileScheduler {
    /** These jobs run after new conversations, and before the backlog of old ones. */
    private static final int PRIORITY = 1;

    private final MeteredLlm llm;
    private final JobRepository jobs;

    ReconcileScheduler(MeteredLlm llm, JobRepository jobs) {
        this.llm = llm;
        this.jobs = jobs;
    }

    void flagged(@Observes NearMissFlagged event) {
        NearMissInput input = new NearMissInput(event.review().id());
        enqueue(event.scopeRef(), event.actor(), LlmConflictResolver.NEAR_MISS_JOB, Stage.RECONCILING, input);
    }

    void approved(@Observes HeldMemoryApproved event) {
        ApprovalInput input = new ApprovalInput(event.memory().id());
        enqueue(event.memory().scopeRef(), event.actor(), LlmConflictResolver.APPROVAL_JOB, Stage.RECONCILING, input);
    }

    /**
     * Queues a recheck of dependent memories when a fact is replaced or ends. Nothing is queued for a memory that was
     * deleted, or archived with no end date as in a merge, because its fact may still be true.
     */
    void changed(@Observes MemoryChanged event) {
        Memory after = event.after();
        Instant at = after.status() == MemoryStatus.ACTIVE
                ? after.current().validFrom()
                : after.current().validTo();
        if (at != null && after.status() != MemoryStatus.DELETED) {
            DependentMemoryRecheckHandler.Input input = new DependentMemoryRecheckHandler.Input(
                    after.id(), event.before().current().id(), at);
            enqueue(after.scopeRef(), event.actor(), "propagation", Stage.PROPAGATING, input);
        }
    }

    /**
     * Queues the job if a user made the change and an LLM is configured. Cairn's own changes queue nothing, so that one
     * change never starts a chain of rechecks.
     */
    private void enqueue(ScopeRef scopeRef, Actor actor, String kind, Stage stage, Object input) {
        Long userId = actor.userId();
        if (userId != null
                && llm.isOn(LlmCallAccount.of(scopeRef.spaceId(), userId).asOwnWork())) {
            jobs.enqueue(scopeRef.spaceId(), userId, new NewJob(kind, stage, null, PRIORITY, input));
        }
    }
}
