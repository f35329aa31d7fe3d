package dev.cairn.search.read;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Records how long each part of a search takes, as a metric. */
@Singleton
class SearchTimer {
    private final MeterRegistry metrics;

    SearchTimer(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    <T> T of(String leg, Supplier<T> work) {
        Timer.Sample started = Timer.start(metrics);
        try {
            return work.get();
        } finally {
            started.stop(metrics.timer("cairn.search", "leg", leg));
        }
    }
}
