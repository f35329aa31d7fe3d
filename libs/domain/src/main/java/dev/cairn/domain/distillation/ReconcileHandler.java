package dev.cairn.domain.distillation;

import dev.cairn.domain.distillation.LlmConflictResolver.Settlement;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.LlmUsageRepository;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Remedy;
import dev.cairn.store.archive.ConversationJobInput.Distillation;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs the jobs that compare new memories with similar stored ones. A job is about the memories that an agent distilled
 * itself, a memory that was approved in review, or a near miss (a memory that differs from another only in a number,
 * name or negation).
 */
@Singleton
class ReconcileHandler implements JobHandler {
    private final LlmConflictResolver conflicts;
    private final Reconciler reconciler;
    private final LlmRetryPolicy retryPolicy;
    private final LlmUsageRepository usage;

    ReconcileHandler(
            LlmConflictResolver conflicts,
            Reconciler reconciler,
            LlmRetryPolicy retryPolicy,
            LlmUsageRepository usage) {
        this.conflicts = conflicts;
        this.reconciler = reconciler;
        this.retryPolicy = retryPolicy;
        this.usage = usage;
    }

    @Override
    public Stage stage() {
        return Stage.RECONCILING;
    }

    @Override
    public Effect prepare(Job job) {
        return switch (job.kind()) {
            case LlmConflictResolver.NEAR_MISS_JOB -> resolveConflict(job, conflicts::prepareNearMiss);
            case LlmConflictResolver.APPROVAL_JOB -> resolveConflict(job, conflicts::prepareApproval);
            default -> distilledByAgent(job);
        };
    }

    private Effect resolveConflict(Job job, Function<Job, Supplier<Optional<LlmConflictResolver.Result>>> look) {
        try {
            return LlmRetryPolicy.finishing(look.apply(job));
        } catch (LlmFailure failure) {
            // Give up if there is no LLM, or if its reply is still unusable on the last attempt. Nothing is lost: both
            // memories are stored, and a near miss stays flagged for a person.
            Remedy remedy = failure.reason().remedy();
            return remedy == Remedy.DO_WITHOUT || (remedy == Remedy.ASK_AGAIN && retryPolicy.isLastAttempt(job))
                    ? () -> NextStep.succeed(new LlmConflictResolver.Result(Settlement.LEFT_FOR_REVIEW))
                    : retryPolicy.waitOrRetry(failure);
        }
    }

    private Effect distilledByAgent(Job job) {
        DistilResult stored = DistilResult.of(job);
        DistilResult soFar = stored.report() == null
                ? stored.plus(job.input(AgentClaimChecker.Input.class).screened())
                : stored;
        return reconciler
                .step(job, LlmCallAccount.of(job), soFar)
                .orElse(() -> NextStep.succeed(soFar.ended(Distillation.DONE, null, usage.ofJob(job.id()))));
    }
}
