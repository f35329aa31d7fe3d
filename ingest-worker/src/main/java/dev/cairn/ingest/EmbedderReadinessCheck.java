package dev.cairn.ingest;

import dev.cairn.search.index.ActiveEmbedder;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Reports the worker as ready once the embedding model has loaded or has failed to load. A write that is sent before
 * then would have to wait for its vectors.
 */
@Readiness
@Singleton
class EmbedderReadinessCheck implements HealthCheck {
    private final ActiveEmbedder embedder;

    EmbedderReadinessCheck(ActiveEmbedder embedder) {
        this.embedder = embedder;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("index model")
                .status(embedder.settled())
                .build();
    }
}
