package dev.cairn.gateway.background;

import dev.cairn.store.jobs.Backlog;
import dev.cairn.store.jobs.Lane;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import jakarta.inject.Singleton;

/**
 * Publishes the job backlog as metrics. The gateway does this, so that they are available when every worker is down.
 */
@Singleton
class BacklogGauges implements MeterBinder {
    private final Backlog backlog;

    BacklogGauges(Backlog backlog) {
        this.backlog = backlog;
    }

    @Override
    public void bindTo(MeterRegistry metrics) {
        for (Lane lane : Lane.values()) {
            Gauge.builder("cairn.backlog.jobs", () -> backlog.of(lane).unfinished())
                    .tag("lane", lane.label())
                    .register(metrics);
            Gauge.builder("cairn.backlog.age", () -> backlog.of(lane).ageSeconds())
                    .tag("lane", lane.label())
                    .baseUnit("seconds")
                    .register(metrics);
        }
    }
}
