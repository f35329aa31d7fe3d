package dev.cairn.models.reranking;

import dev.cairn.core.error.CairnException;
import dev.cairn.models.export.NetworkOutput;
import dev.cairn.models.hub.ModelFolder;
import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.hub.ModelRevision;
import dev.cairn.models.loading.Model;
import dev.cairn.models.onnx.ModelThreads;
import dev.cairn.models.onnx.Transformer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs a cross-encoder model, which reads a query and a text together and scores how well the text answers. */
public final class Reranker implements Model {
    /** This fits a question and a passage of 800 characters. More tokens would take more time. */
    private static final int MAX_TOKENS = 256;

    private final String name;
    private final Transformer transformer;
    private final ExecutorService pool = ModelThreads.named("reranking");

    private Reranker(String name, Transformer transformer) {
        this.name = name;
        this.transformer = transformer;
    }

    static Reranker load(String name, ModelHub hub) {
        ModelFolder folder = hub.fetch(
                name,
                ModelRevision.LATEST,
                cached -> Transformer.opens(cached, NetworkOutput.SCORE, MAX_TOKENS, hub.cache()));
        Reranker reranker = new Reranker(name, Transformer.open(folder, NetworkOutput.SCORE, MAX_TOKENS, hub.cache()));
        try {
            reranker.score("Does the model run?", "It does.");
            return reranker;
        } catch (RuntimeException e) {
            reranker.close();
            throw e;
        }
    }

    /** Returns a score for each text, higher for a better answer. At the deadline it cancels the work and throws. */
    public List<Double> scores(String query, List<String> texts, Duration deadline) {
        List<Callable<Double>> work = texts.stream()
                .<Callable<Double>>map(text -> () -> score(query, text))
                .toList();
        try {
            List<Double> scores = new ArrayList<>();
            for (Future<Double> score : pool.invokeAll(work, deadline.toNanos(), TimeUnit.NANOSECONDS)) {
                scores.add(score.get());
            }
            return scores;
        } catch (CancellationException e) {
            throw CairnException.unavailable(
                    "reranker_late", "The reranker took more than " + deadline.toMillis() + " ms.");
        } catch (ExecutionException e) {
            throw CairnException.unavailable("reranker_failed", "The reranker failed: " + e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("reranker_interrupted", "Reranking was interrupted.");
        }
    }

    private double score(String query, String text) {
        float[][] output =
                transformer.run(List.of(transformer.tokenize(query, text))).get(0);
        if (output.length != 1 || output[0].length != 1) {
            throw CairnException.unavailable(
                    "model_unsupported",
                    name + " is not a cross-encoder: it gives no single score for a pair of texts.");
        }
        return output[0][0];
    }

    @Override
    public void close() {
        pool.shutdown();
        transformer.close();
    }
}
