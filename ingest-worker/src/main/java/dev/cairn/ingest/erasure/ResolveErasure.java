package dev.cairn.ingest.erasure;

import dev.cairn.memory.erase.Descriptions;
import dev.cairn.store.erasure.ErasureOrders;
import dev.cairn.store.erasure.ErasureOrders.Order;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.Next;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns an erasure's description into phrases and ids, or into candidates to confirm. */
@Singleton
class ResolveErasure implements JobHandler {
    private final ErasureOrders orders;
    private final Descriptions descriptions;

    ResolveErasure(ErasureOrders orders, Descriptions descriptions) {
        this.orders = orders;
        this.descriptions = descriptions;
    }

    @Override
    public Stage stage() {
        return Stage.RESOLVING;
    }

    @Override
    public Effect prepare(Job job) {
        Order order = orders.of(job);
        Descriptions.Meaning meaning =
                descriptions.resolve(job, order.reach(), Objects.requireNonNull(order.description()));
        List<String> candidates =
                meaning.open().stream().map(candidate -> candidate.match().id()).toList();
        return () -> {
            orders.save(job, order.resolved(meaning.chosen(), candidates, meaning.note()));
            return Next.advance(Stage.ERASING, Map.of());
        };
    }
}
