package dev.cairn.domain.erasure;

import dev.cairn.domain.erasure.ErasureRequestRepository.Order;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns an erasure's description into phrases and ids, or into candidates to confirm. */
@Singleton
class ResolveErasureHandler implements JobHandler {
    private final ErasureRequestRepository orders;
    private final DescriptionResolver descriptionResolver;

    ResolveErasureHandler(ErasureRequestRepository orders, DescriptionResolver descriptionResolver) {
        this.orders = orders;
        this.descriptionResolver = descriptionResolver;
    }

    @Override
    public Stage stage() {
        return Stage.RESOLVING;
    }

    @Override
    public Effect prepare(Job job) {
        Order order = orders.of(job);
        DescriptionResolver.Meaning meaning =
                descriptionResolver.resolve(job, order.reach(), Objects.requireNonNull(order.description()));
        List<String> candidates =
                meaning.open().stream().map(candidate -> candidate.match().id()).toList();
        return () -> {
            orders.save(job, order.resolved(meaning.chosen(), candidates, meaning.note()));
            return NextStep.advance(Stage.ERASING, Map.of());
        };
    }
}
