package dev.cairn.search.read;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.redact.Redactor;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.search.index.ActiveEmbedder;
import dev.cairn.search.rank.QueryKind;
import dev.cairn.search.rank.QueryKindClassifier;
import dev.cairn.store.index.IndexView;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Embeds a query on another thread, so that the calling thread can run the keyword search meanwhile. */
@Singleton
class QueryEmbedder {
    private static final Logger LOG = Logger.getLogger(QueryEmbedder.class);

    /** After this time a search uses keywords alone instead of waiting for a stalled embedding endpoint. */
    private static final Duration DEADLINE = Duration.ofSeconds(4);

    /** Secrets are removed from a query before it is embedded, because the model may be a remote endpoint. */
    private static final Redactor SECRETS = new Redactor(false);

    private final ActiveEmbedder embedder;
    private final SearchTimer timer;
    private final QueryKindClassifier kinds;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "query-embedding");
        thread.setDaemon(true);
        return thread;
    });

    QueryEmbedder(ActiveEmbedder embedder, SearchTimer timer, QueryKindClassifier kinds) {
        this.kinds = kinds;
        this.timer = timer;
        this.embedder = embedder;
    }

    /**
     * Classifies the query by its vector. The kind is unknown if the model fails to embed the classifier's examples.
     */
    QueryKind kindOf(IndexView view, float[] vector) {
        try {
            return embedder.of(view.model())
                    .map(model -> kinds.of(model, vector))
                    .orElse(QueryKind.UNKNOWN);
        } catch (CairnException failure) {
            return QueryKind.UNKNOWN;
        }
    }

    boolean available(IndexView view) {
        return embedder.of(view.model()).isPresent();
    }

    /** Starts embedding the query. The future never fails: its result is empty if the model does not answer in time. */
    CompletableFuture<Optional<float[]>> start(IndexView view, String text) {
        Optional<Embedder> model = embedder.of(view.model());
        if (model.isEmpty() || view.model().isEmpty()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        return CompletableFuture.supplyAsync(
                        () -> Optional.of(timer.of(
                                "embedding",
                                () -> model.get()
                                        .embedQuery(SECRETS.redact(text).text()))),
                        threads)
                .orTimeout(DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> {
                    LOG.warnf(
                            "Searching by keyword alone. %s",
                            ExceptionLogFormatter.trace(failure.getCause() == null ? failure : failure.getCause()));
                    return Optional.empty();
                });
    }

    @PreDestroy
    void close() {
        threads.shutdownNow();
    }
}
