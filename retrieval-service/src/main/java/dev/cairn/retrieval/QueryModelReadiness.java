package dev.cairn.retrieval;

import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.search.index.ActiveEmbedder;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Reports the service as not ready while the search models load. A model that failed to load does not block readiness,
 * because search works without it.
 */
@Readiness
@Singleton
class QueryModelReadiness implements HealthCheck {
    private final ActiveEmbedder embedder;
    private final RerankerProvider rerankers;

    QueryModelReadiness(ActiveEmbedder embedder, RerankerProvider rerankers) {
        this.rerankers = rerankers;
        this.embedder = embedder;
    }

    @Startup
    void startLoading() {
        embedder.settled();
        rerankers.settled();
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("query model")
                .status(embedder.settled() && rerankers.settled())
                .build();
    }
}
