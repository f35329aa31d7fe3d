package dev.cairn.ingest.distil;

import dev.cairn.memory.distil.AgentDistillation;
import dev.cairn.memory.distil.DistilResult;
import dev.cairn.memory.llm.Payer;
import dev.cairn.memory.reconcile.NearMisses;
import dev.cairn.memory.reconcile.NearMisses.Settlement;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.archive.ConversationJob.Distillation;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.llm.LlmUsage;
import jakarta.inject.Singleton;

/** Reconciles what did not come from Cairn's own distilling: a flagged near miss, or what an agent distilled. */
@Singleton
class ReconcileMemories implements JobHandler {
    private final NearMisses nearMisses;
    private final WaitingDrafts drafts;
    private final Patience patience;
    private final LlmUsage usage;

    ReconcileMemories(NearMisses nearMisses, WaitingDrafts drafts, Patience patience, LlmUsage usage) {
        this.nearMisses = nearMisses;
        this.drafts = drafts;
        this.patience = patience;
        this.usage = usage;
    }

    @Override
    public Stage stage() {
        return Stage.RECONCILING;
    }

    @Override
    public Effect prepare(Job job) {
        return job.kind().equals(NearMisses.KIND) ? nearMiss(job) : distilledByAgent(job);
    }

    private Effect nearMiss(Job job) {
        try {
            return Patience.finishing(nearMisses.prepare(job));
        } catch (LlmFailure failure) {
            // Both memories are stored and the flag is there for a person, so nothing is lost by giving up.
            Remedy remedy = failure.reason().remedy();
            return remedy == Remedy.DO_WITHOUT || (remedy == Remedy.ASK_AGAIN && patience.isLastAttempt(job))
                    ? () -> Next.succeed(new NearMisses.Result(Settlement.LEFT_FOR_REVIEW))
                    : patience.waitOrRetry(failure);
        }
    }

    private Effect distilledByAgent(Job job) {
        DistilResult stored = DistilResult.of(job);
        DistilResult soFar = stored.report() == null
                ? stored.plus(job.input(AgentDistillation.Input.class).screened())
                : stored;
        return drafts.step(job, Payer.of(job), soFar)
                .orElse(() -> Next.succeed(soFar.ended(Distillation.DONE, null, usage.ofJob(job.id()))));
    }
}
