package dev.cairn.service;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.distribution.DistributionStatisticConfig;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Makes Cairn's timers histograms, so that percentiles can be taken across replicas. */
@Singleton
class TimerHistogramFilter implements MeterFilter {
    private static final double[] NANOSECONDS = LongStream.of(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 60_000)
            .mapToDouble(TimeUnit.MILLISECONDS::toNanos)
            .toArray();

    @Override
    public DistributionStatisticConfig configure(Meter.Id id, DistributionStatisticConfig config) {
        if (id.getType() != Meter.Type.TIMER || !id.getName().startsWith("cairn.")) {
            return config;
        }
        return DistributionStatisticConfig.builder()
                .serviceLevelObjectives(NANOSECONDS)
                .build()
                .merge(config);
    }
}
