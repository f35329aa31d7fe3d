package dev.cairn.domain.erasure;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.erasure.ErasureRequestRepository.Order;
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
    private final ErasureRequestRepository orders;
    private final Eraser eraser;
    private final ForgetRequestRepository forgetRequests;

    EraseHandler(ErasureRequestRepository orders, Eraser eraser, ForgetRequestRepository forgetRequests) {
        this.orders = orders;
        this.eraser = eraser;
        this.forgetRequests = forgetRequests;
    }

    @Override
    public Stage stage() {
        return Stage.ERASING;
    }

    @Override
    public Effect prepare(Job job) {
        Order order = orders.of(job);
        try {
            return eraser.round(job, order)
                    .<Effect>map(receipt -> () -> end(job, order, receipt))
                    .orElse(() -> NextStep.again(null));
        } catch (CairnException refusal) {
            if (refusal.kind() != CairnException.Kind.UNAVAILABLE) {
                orders.clear(job);
            }
            throw refusal;
        }
    }

    private NextStep end(Job job, Order order, ErasureReceipt receipt) {
        if (receipt.dryRun() && !order.dryRun() && !order.byPerson() && receipt.awaitsConfirmation()) {
            return NextStep.succeed(receipt.waitingAs(forgetRequests.hold(job)));
        }
        if (!receipt.awaitsConfirmation() || order.everything()) {
            orders.clear(job);
        }
        if (!receipt.dryRun() && (order.everything() || !order.target().holdsNothing())) {
            orders.clearPreviews(job);
        }
        forgetRequests.settle(job, order.reach());
        return NextStep.succeed(receipt);
    }
}
