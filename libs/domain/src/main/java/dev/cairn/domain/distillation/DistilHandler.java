package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.conversations.DistillationProgressRepository.Run;
import dev.cairn.domain.erasure.ForgetRequestHider;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.LlmUsageRepository;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.ConversationJobInput.Distillation;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes memories from a job's new turns, or from a session's pending turns. It alternates between asking the LLM about
 * one window (the turns that fit in a prompt) and comparing the proposed memories with the stored ones. Each step
 * commits separately, so a later failure does not lose a reply that was paid for.
 */
@Singleton
class DistilHandler implements JobHandler {
    private final SessionRepository sessions;
    private final DistillationProgressRepository marks;
    private final Distiller distiller;
    private final Reconciler reconciler;
    private final LlmRetryPolicy retryPolicy;
    private final LlmUsageRepository usage;
    private final ForgetRequestHider pendingErasureHider;

    DistilHandler(
            SessionRepository sessions,
            DistillationProgressRepository marks,
            Distiller distiller,
            Reconciler reconciler,
            LlmRetryPolicy retryPolicy,
            LlmUsageRepository usage,
            ForgetRequestHider pendingErasureHider) {
        this.sessions = sessions;
        this.marks = marks;
        this.distiller = distiller;
        this.reconciler = reconciler;
        this.retryPolicy = retryPolicy;
        this.usage = usage;
        this.pendingErasureHider = pendingErasureHider;
    }

    @Override
    public Stage stage() {
        return Stage.DISTILLING;
    }

    @Override
    public Effect prepare(Job job) {
        LlmCallAccount payer = payer(job);
        return reconciler
                .step(job, payer, DistilResult.of(job))
                .or(() -> hideForgotten(job))
                .orElseGet(() -> nextWindow(job, payer));
    }

    /** Returns the account for the job's LLM calls. A user's own model is used only for that user's conversations. */
    private LlmCallAccount payer(Job job) {
        LlmCallAccount payer = isCatchUp(job) ? LlmCallAccount.of(job).asBacklog() : LlmCallAccount.of(job);
        return sessions.find(
                        Visibility.ofSpace(job.spaceId()),
                        job.input(ConversationJobInput.class).session())
                .filter(session -> session.authorId() == job.userId())
                .map(own -> payer.asOwnWork(own.scopeRef()))
                .orElse(payer);
    }

    /**
     * Prepares a step that hides the memories and passages which the user asked to forget, if the turns held such a
     * request. It runs after the memories from the same turns are stored, so that those new memories can be hidden too.
     */
    private Optional<Effect> hideForgotten(Job job) {
        return pendingErasureHider.prepare(job).map(hide -> () -> {
            hide.run();
            return NextStep.again(null);
        });
    }

    private Effect nextWindow(Job job, LlmCallAccount payer) {
        ConversationJobInput input = job.input(ConversationJobInput.class);
        Session session = sessions.find(Visibility.ofSpace(job.spaceId()), input.session())
                .orElseThrow(() -> CairnException.notFound("session_not_found", "The session has been erased."));
        Optional<Run> run = isCatchUp(job)
                ? marks.nextPending(session.id())
                : marks.next(session.id(), input.lastLine() - input.added() + 1, input.lastLine());
        if (run.isEmpty()) {
            return () -> end(job, progressOfEarlierTurns(input), null);
        }
        try {
            Supplier<ReconcileReport> window = distiller.prepare(job, payer, session, run.get());
            return () -> NextStep.again(DistilResult.of(job).plus(window.get()));
        } catch (LlmFailure failure) {
            return afterFailure(failure, job, input, run.get());
        }
    }

    /**
     * Returns the state to report when the job has no turns left to distil. That is DONE, unless the job added no turns
     * and the session has undistilled ones: then it is DEFERRED if any are pending, and otherwise ARCHIVED_ONLY.
     */
    private Distillation progressOfEarlierTurns(ConversationJobInput input) {
        if (input.added() > 0
                || marks.next(input.session(), 1, input.lastLine()).isEmpty()) {
            return Distillation.DONE;
        }
        return marks.nextPending(input.session()).isPresent() ? Distillation.DEFERRED : Distillation.ARCHIVED_ONLY;
    }

    private Effect afterFailure(LlmFailure failure, Job job, ConversationJobInput input, Run run) {
        return switch (failure.reason().remedy()) {
            case DO_WITHOUT -> () -> end(job, Distillation.ARCHIVED_ONLY, failure);
            case DEFER -> () -> defer(failure, job, input, run);
            case WAIT ->
                failure.reason() == Reason.RATE_LIMITED
                        ? afterRateLimit(failure, job, input, run)
                        : afterOutage(failure, job, input, run);
            case ASK_AGAIN -> {
                // When a backlog job's last attempt fails, start no more jobs for the session, since they would keep
                // paying for unusable replies.
                if (isCatchUp(job) && retryPolicy.isLastAttempt(job)) {
                    marks.suspend(input.session());
                }
                throw failure.unavailable();
            }
        };
    }

    private Effect afterRateLimit(LlmFailure failure, Job job, ConversationJobInput input, Run run) {
        return retryPolicy.canWait(job, failure.retryAfter().orElse(Duration.ZERO))
                ? retryPolicy.waitOrRetry(failure)
                : () -> defer(failure, job, input, run);
    }

    /**
     * Fails this attempt while the LLM is down. On the last attempt the turns are left pending, to be distilled when it
     * is back. A backlog job then ends as deferred, and any other job fails so that its caller sees the outage.
     */
    private Effect afterOutage(LlmFailure failure, Job job, ConversationJobInput input, Run run) {
        if (isCatchUp(job) && retryPolicy.isLastAttempt(job)) {
            return () -> end(job, Distillation.DEFERRED, failure);
        }
        if (retryPolicy.isLastAttempt(job)) {
            markPending(job, input, run, DistillationBacklog.FIRST_WAIT);
        }
        throw failure.unavailable();
    }

    private NextStep defer(LlmFailure failure, Job job, ConversationJobInput input, Run run) {
        markPending(job, input, run, failure.retryAfter().orElse(Duration.ZERO));
        return end(job, Distillation.DEFERRED, failure);
    }

    private void markPending(Job job, ConversationJobInput input, Run run, Duration delay) {
        marks.markPending(
                input.session(), run.first(), Math.max(run.last(), input.lastLine()), job.userId(), job.id(), delay);
    }

    private NextStep end(Job job, Distillation how, @Nullable LlmFailure why) {
        return NextStep.succeed(
                DistilResult.of(job).ended(how, why == null ? null : LlmRetryPolicy.cause(why), usage.ofJob(job.id())));
    }

    private static boolean isCatchUp(Job job) {
        return job.kind().equals(DistillationBacklog.KIND);
    }
}
