package dev.cairn.ingest.erasure;

import dev.cairn.core.error.CairnException;
import dev.cairn.memory.erase.Eraser;
import dev.cairn.memory.erase.Receipt;
import dev.cairn.store.erasure.ErasureOrders;
import dev.cairn.store.erasure.ErasureOrders.Order;
import dev.cairn.store.erasure.ForgetRequests;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;

/**
 * Runs an erasure, a round at a time. A round commits by itself and not as the job's effect: it must lock spaces for
 * writing, and an effect already shares the lock of one.
 */
@Singleton
class Erase implements JobHandler {
    private final ErasureOrders orders;
    private final Eraser eraser;
    private final ForgetRequests forgetRequests;

    Erase(ErasureOrders orders, Eraser eraser, ForgetRequests forgetRequests) {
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
                    .orElse(() -> Next.again(null));
        } catch (CairnException refusal) {
            if (refusal.kind() != CairnException.Kind.UNAVAILABLE) {
                orders.clear(job);
            }
            throw refusal;
        }
    }

    private Next end(Job job, Order order, Receipt receipt) {
        if (receipt.dryRun() && !order.dryRun() && !order.byPerson() && receipt.awaitsConfirmation()) {
            return Next.succeed(receipt.waitingAs(forgetRequests.hold(job)));
        }
        if (!receipt.awaitsConfirmation()) {
            orders.clear(job);
        }
        if (!receipt.dryRun() && !order.target().holdsNothing()) {
            orders.clearPreviews(job);
        }
        forgetRequests.settle(job, order.reach());
        return Next.succeed(receipt);
    }
}
