package dev.cairn.domain.evolve;

import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.search.index.ActiveEmbedder;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.NextStep;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Postpones a check while the embedder or the reranker loads, since a search would then give other results than usual. */
@Singleton
class ModelReadiness {
    private static final Job.Cause LOADING = new Job.Cause("model_loading", "A search model is still loading.");

    private final ActiveEmbedder embedder;
    private final RerankerProvider rerankers;

    ModelReadiness(ActiveEmbedder embedder, RerankerProvider rerankers) {
        this.rerankers = rerankers;
        this.embedder = embedder;
    }

    public Effect before(Effect check) {
        return embedder.settled() && rerankers.settled()
                ? check
                : () -> NextStep.postpone(Duration.ofSeconds(1), LOADING);
    }
}
