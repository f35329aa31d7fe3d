package dev.cairn.gateway.background;

import dev.cairn.store.jobs.Outbox;
import dev.cairn.store.jobs.TraceId;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;

/** Sends the ids of new jobs to their lane's channel: a Kafka topic in a cluster, a direct call in one JVM. */
@Singleton
class JobRelay {
    private static final int BATCH = 200;

    private final Outbox outbox;
    private final Emitter<String> fast;
    private final Emitter<String> slow;
    private final Emitter<String> evolve;
    private final MeterRegistry metrics;

    JobRelay(
            Outbox outbox,
            @Channel("cairn-fast") @OnOverflow(OnOverflow.Strategy.DROP) Emitter<String> fast,
            @Channel("cairn-slow") @OnOverflow(OnOverflow.Strategy.DROP) Emitter<String> slow,
            @Channel("cairn-evolve") @OnOverflow(OnOverflow.Strategy.DROP) Emitter<String> evolve,
            MeterRegistry metrics) {
        this.evolve = evolve;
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
            case EVOLVE -> evolve;
            case SLOW, OUTBOUND -> slow;
        };
        RecordHeaders headers = new RecordHeaders();
        headers.add(TraceId.HEADER, entry.trace().traceparent().getBytes(StandardCharsets.US_ASCII));
        channel.send(Message.of(entry.jobId().toString(), () -> count("sent"))
                .withNack(failure -> count("lost"))
                .addMetadata(OutgoingKafkaRecordMetadata.builder()
                        .withHeaders(headers)
                        .build()));
    }

    private CompletionStage<Void> count(String outcome) {
        metrics.counter("cairn.jobs.relayed", "outcome", outcome).increment();
        return CompletableFuture.completedFuture(null);
    }
}
