package dev.cairn.service;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.config.MeterFilter;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/**
 * Shortens the {@code uri} tag of HTTP metrics to a prefix such as /api, unless a REST route succeeded. Quarkus
 * otherwise uses the raw path of an unmatched request, which can contain a project's name.
 */
@Singleton
class MetricsUriTagShortener implements MeterFilter {
    @Override
    public Meter.Id map(Meter.Id id) {
        String path = id.getTag("uri");
        if (path == null || (path.startsWith("/api/") && "SUCCESS".equals(id.getTag("outcome")))) {
            return id;
        }
        String area = Stream.of("/api", "/mcp", "/q")
                .filter(path::startsWith)
                .findFirst()
                .orElse("/");
        return id.withTag(Tag.of("uri", area));
    }
}
