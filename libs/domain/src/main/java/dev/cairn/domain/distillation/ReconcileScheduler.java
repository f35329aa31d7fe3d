package dev.cairn.domain.distillation;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.llm.LlmAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.memories.ClaimApproved;
import dev.cairn.domain.memories.MemoryChanged;
import dev.cairn.domain.memories.NearMissFlagged;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Queues the jobs in which the LLM rechecks a write, in the write's own transaction. */
@Singleton
class ReconcileScheduler {
    /** Behind new conversations, ahead of old history. */
    private static final int PRIORITY = 1;

    private final MeteredLlm llm;
    private final JobRepository jobs;

    ReconcileScheduler(MeteredLlm llm, JobRepository jobs) {
        this.llm = llm;
        this.jobs = jobs;
    }

    void flagged(@Observes NearMissFlagged event) {
        NearMissResolver.Input input = new NearMissResolver.Input(event.review().id());
        enqueue(
                event.scopeRef().spaceId(),
                event.actor().userId(),
                new NewJob(NearMissResolver.KIND, Stage.RECONCILING, null, PRIORITY, input));
    }

    void approved(@Observes ClaimApproved event) {
        ApprovalReconciler.Input input =
                new ApprovalReconciler.Input(event.memory().id());
        enqueue(
                event.memory().scopeRef().spaceId(),
                event.actor().userId(),
                new NewJob(ApprovalReconciler.KIND, Stage.RECONCILING, null, PRIORITY, input));
    }

    /**
     * Queues a recheck of dependent memories when a fact was replaced or ended. Deleting or merging it does not show it
     * to be false.
     */
    void changed(@Observes MemoryChanged event) {
        Memory after = event.after();
        Instant at = after.status() == MemoryStatus.ACTIVE
                ? after.current().validFrom()
                : after.current().validTo();
        if (at != null && after.status() != MemoryStatus.DELETED) {
            PropagateHandler.Input input = new PropagateHandler.Input(
                    after.id(), event.before().current().id(), at);
            enqueue(
                    after.scopeRef().spaceId(),
                    event.actor().userId(),
                    new NewJob("propagation", Stage.PROPAGATING, null, PRIORITY, input));
        }
    }

    /** Changes that Cairn made by itself queue nothing, so one change never starts a chain of rechecks. */
    private void enqueue(long spaceId, @Nullable Long userId, NewJob work) {
        if (userId != null && llm.isOn(LlmAccount.of(spaceId, userId).asOwnWork())) {
            jobs.enqueue(spaceId, userId, work);
        }
    }
}
