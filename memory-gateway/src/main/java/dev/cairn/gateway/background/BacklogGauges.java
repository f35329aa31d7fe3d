package dev.cairn.gateway.background;

import dev.cairn.store.jobs.JobCounts;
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
    private final JobCounts counts;

    BacklogGauges(JobCounts counts) {
        this.counts = counts;
    }

    @Override
    public void bindTo(MeterRegistry metrics) {
        for (Lane lane : Lane.values()) {
            Gauge.builder("cairn.backlog.jobs", () -> counts.backlog(lane).unfinished())
                    .tag("lane", lane.label())
                    .register(metrics);
            Gauge.builder("cairn.backlog.age", () -> counts.backlog(lane).ageSeconds())
                    .tag("lane", lane.label())
                    .baseUnit("seconds")
                    .register(metrics);
        }
    }
}
