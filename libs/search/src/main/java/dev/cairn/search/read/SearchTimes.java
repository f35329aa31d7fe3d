package dev.cairn.search.read;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.util.function.Supplier;

/** Times the parts of a search. */
@Singleton
class SearchTimes {
    private final MeterRegistry metrics;

    SearchTimes(MeterRegistry metrics) {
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
