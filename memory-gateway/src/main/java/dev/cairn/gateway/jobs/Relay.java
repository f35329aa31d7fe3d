package dev.cairn.gateway.jobs;

import dev.cairn.store.jobs.Outbox;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;

/** Sends the ids of new jobs to their lane's channel: a Kafka topic in a cluster, a direct call in one JVM. */
@Singleton
class Relay {
    private static final int BATCH = 200;

    private final Outbox outbox;
    private final Emitter<String> fast;
    private final Emitter<String> slow;
    private final MeterRegistry metrics;

    Relay(
            Outbox outbox,
            @Channel("cairn-fast") @OnOverflow(OnOverflow.Strategy.DROP) Emitter<String> fast,
            @Channel("cairn-slow") @OnOverflow(OnOverflow.Strategy.DROP) Emitter<String> slow,
            MeterRegistry metrics) {
        this.outbox = outbox;
        this.fast = fast;
        this.slow = slow;
        this.metrics = metrics;
    }

    void drain() {
        List<Outbox.Entry> entries;
        do {
            entries = outbox.take(BATCH);
            entries.forEach(this::send);
        } while (entries.size() == BATCH);
    }

    private void send(Outbox.Entry entry) {
        Emitter<String> channel = switch (entry.lane()) {
            case FAST -> fast;
            case SLOW, OUTBOUND -> slow;
        };
        var unused = channel.send(entry.jobId().toString())
                .whenComplete((sent, failure) -> metrics.counter(
                                "cairn.jobs.relayed", "outcome", failure == null ? "sent" : "lost")
                        .increment());
    }
}
