package dev.cairn.domain.erasure;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/**
 * Runs an erasure, a round at a time. Each round has a transaction of its own, because it needs the spaces' exclusive
 * locks and the job's transaction holds a shared one.
 */
@Singleton
class EraseHandler implements JobHandler {
    private final ErasureRequestRepository erasures;
    private final Eraser eraser;
    private final ForgetRequestRepository forgetRequests;

    EraseHandler(ErasureRequestRepository erasures, Eraser eraser, ForgetRequestRepository forgetRequests) {
        this.erasures = erasures;
        this.eraser = eraser;
        this.forgetRequests = forgetRequests;
    }

    @Override
    public Stage stage() {
        return Stage.ERASING;
    }

    @Override
    public Effect prepare(Job job) {
        AcceptedErasure erasure = erasures.of(job);
        try {
            return eraser.round(job, erasure)
                    .<Effect>map(receipt -> () -> end(job, erasure, receipt))
                    .orElse(() -> NextStep.again(null));
        } catch (CairnException refusal) {
            if (refusal.kind() != CairnException.Kind.UNAVAILABLE) {
                erasures.clear(job);
            }
            throw refusal;
        }
    }

    private NextStep end(Job job, AcceptedErasure erasure, ErasureReceipt receipt) {
        if (receipt.dryRun() && !erasure.dryRun() && !erasure.byPerson() && receipt.awaitsConfirmation()) {
            return NextStep.succeed(receipt.waitingAs(forgetRequests.hold(job)));
        }
        if (!receipt.awaitsConfirmation() || erasure.everything()) {
            erasures.clear(job);
        }
        if (!receipt.dryRun() && (erasure.everything() || !erasure.target().holdsNothing())) {
            erasures.clearPreviews(job);
        }
        forgetRequests.settle(job, erasure.reach());
        return NextStep.succeed(receipt);
    }
}
