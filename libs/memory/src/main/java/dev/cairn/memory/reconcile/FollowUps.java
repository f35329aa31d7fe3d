package dev.cairn.memory.reconcile;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.memory.intake.NearMissFlagged;
import dev.cairn.memory.ledger.MemoryChanged;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.store.jobs.Jobs;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Queues the LLM's second look at a write, in the write's own transaction. */
@Singleton
class FollowUps {
    /** Behind new conversations, ahead of old history. */
    private static final int PRIORITY = 1;

    private final MeteredLlm llm;
    private final Jobs jobs;

    FollowUps(MeteredLlm llm, Jobs jobs) {
        this.llm = llm;
        this.jobs = jobs;
    }

    void flagged(@Observes NearMissFlagged event) {
        NearMisses.Input input = new NearMisses.Input(event.review().id());
        enqueue(
                event.shelf().spaceId(),
                event.actor().userId(),
                new Work(NearMisses.KIND, Stage.RECONCILING, null, PRIORITY, input));
    }

    /** Only a fact that was replaced or that ended: one that is deleted, or archived as a duplicate, was not found false. */
    void changed(@Observes MemoryChanged event) {
        Memory after = event.after();
        Instant at = after.status() == MemoryStatus.ACTIVE
                ? after.current().validFrom()
                : after.current().validTo();
        if (at != null && after.status() != MemoryStatus.DELETED) {
            Propagation.Input input =
                    new Propagation.Input(after.id(), event.before().current().id(), at);
            enqueue(
                    after.shelf().spaceId(),
                    event.actor().userId(),
                    new Work("propagation", Stage.PROPAGATING, null, PRIORITY, input));
        }
    }

    /** What Cairn does by itself has no user and is not followed up, which keeps propagation to one hop. */
    private void enqueue(long spaceId, @Nullable Long userId, Work work) {
        if (userId != null && llm.isOn(spaceId)) {
            jobs.enqueue(spaceId, userId, work);
        }
    }
}
