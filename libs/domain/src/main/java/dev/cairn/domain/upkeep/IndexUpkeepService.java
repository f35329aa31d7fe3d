package dev.cairn.domain.upkeep;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.search.index.VectorBackfill;
import dev.cairn.search.item.ItemRanker;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.index.EmbeddingModelRepository;
import dev.cairn.store.index.HnswIndexManager;
import dev.cairn.store.item.ItemRepository;
import io.quarkus.runtime.Shutdown;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/**
 * Fills in missing vectors, builds HNSW indexes for large scopes, and deletes expired items of the JSON item store. It
 * runs in the background.
 */
@Singleton
public class IndexUpkeepService {
    private static final Logger LOG = Logger.getLogger(IndexUpkeepService.class);

    /**
     * Work pauses this long after a failure, so that an outage of the model or the database does not log a warning
     * every second.
     */
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    private final VectorBackfill backfill;
    private final HnswIndexManager graphs;
    private final EmbeddingModelRepository models;
    private final ItemRepository items;
    private final ItemRanker itemRanker;
    private final DiskSpace disk;
    private final int graphEntries;
    private volatile Instant resumeAt = Instant.MIN;

    IndexUpkeepService(
            VectorBackfill backfill,
            HnswIndexManager graphs,
            EmbeddingModelRepository models,
            ItemRepository items,
            ItemRanker itemRanker,
            DiskSpace disk,
            @ConfigProperty(name = "cairn.index.graph.entries", defaultValue = "20000") int graphEntries) {
        this.backfill = backfill;
        this.graphs = graphs;
        this.models = models;
        this.items = items;
        this.itemRanker = itemRanker;
        this.disk = disk;
        this.graphEntries = graphEntries;
    }

    public void fillVectors() {
        attempt("Vectors could not be filled in", () -> {
            boolean more = true;
            while (more && isActive()) {
                more = backfill.step();
            }
        });
    }

    public void maintainGraphs() {
        attempt(
                "A vector graph could not be built",
                () -> models.active().ifPresent(model -> {
                    if (graphs.maintain(model, graphEntries) > 0) {
                        LOG.info("Built a vector graph for a large scope.");
                    }
                }));
    }

    public void maintainItems() {
        attempt("Items could not be swept or embedded", () -> {
            items.sweep();
            boolean more = true;
            while (more && isActive()) {
                more = itemRanker.embedSome();
            }
        });
    }

    @Shutdown
    void stop() {
        resumeAt = Instant.MAX;
    }

    private boolean isActive() {
        return Instant.now().isAfter(resumeAt) && !disk.isLow();
    }

    private void attempt(String failure, Runnable work) {
        try {
            if (isActive()) {
                work.run();
            }
        } catch (RuntimeException e) {
            if (isActive()) {
                resumeAt = Instant.now().plus(PAUSE_AFTER_FAILURE);
                LOG.warnf("%s; trying again shortly. %s", failure, ExceptionLogFormatter.trace(e));
            }
        }
    }
}
