package dev.cairn.retrieval;

import dev.cairn.search.index.ActiveEmbedder;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Keeps searches away while the model loads. Once it is known to be unavailable, keyword search is all there is. */
@Readiness
@Singleton
class QueryModelReadiness implements HealthCheck {
    private final ActiveEmbedder embedder;

    QueryModelReadiness(ActiveEmbedder embedder) {
        this.embedder = embedder;
    }

    @Startup
    void startLoading() {
        embedder.settled();
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("query model")
                .status(embedder.settled())
                .build();
    }
}
