package dev.cairn.models.embedding;

import dev.cairn.core.error.CairnException;
import dev.cairn.models.export.NetworkOutput;
import dev.cairn.models.hub.ModelFolder;
import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.onnx.TokenIds;
import dev.cairn.models.onnx.Transformer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs an embedding model in this process. Work runs on the caller's thread, and a shared thread pool helps with lists
 * of passages.
 */
final class LocalEmbedder implements Embedder {
    /** This fits a passage of 800 characters even in Chinese, and is the most that many encoders can read. */
    private static final int MAX_TOKENS = 512;

    /**
     * The most tokens in one batch (a group of texts that the model runs at once). Larger batches are no faster on a
     * CPU, and ONNX Runtime never frees the memory that its largest batch needed.
     */
    private static final int TOKENS_PER_BATCH = 256;

    /** Many passages are taken in one call, because some cores are idle at the start and the end of each call. */
    private static final int PASSAGES_PER_CALL = 256;

    /** Vowel marks are removed, because Arabic and Hebrew rarely have them and models handle them poorly. */
    private static final Pattern VOWEL_MARKS = Pattern.compile("[\\u0591-\\u05C7\\u064B-\\u065F&&\\p{Mn}]");

    private final String name;
    private final EmbeddingProfile profile;
    private final Pooling pooling;
    private final Transformer transformer;
    private final ExecutorService bulkPool;
    private final int dimension;

    private LocalEmbedder(
            String name, EmbeddingProfile profile, Pooling pooling, Transformer transformer, ExecutorService bulkPool) {
        this.name = name;
        this.profile = profile;
        this.pooling = pooling;
        this.transformer = transformer;
        this.bulkPool = bulkPool;
        this.dimension = embedQuery("Does the model run?").length;
    }

    static LocalEmbedder load(String name, ModelHub hub, ExecutorService bulkPool) {
        EmbeddingProfile profile = EmbeddingProfile.of(name);
        ModelFolder folder = hub.fetch(
                name,
                profile.revisionFor(name),
                cached -> Transformer.opens(cached, NetworkOutput.EVERY_TOKEN, MAX_TOKENS, hub.cache()));
        Pooling pooling = profile.pooling().orElseGet(() -> Pooling.declaredIn(folder));
        Transformer transformer = Transformer.open(folder, pooling.reads(), MAX_TOKENS, hub.cache());
        try {
            return new LocalEmbedder(name, profile, pooling, transformer, bulkPool);
        } catch (RuntimeException e) {
            transformer.close();
            throw e;
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public float[] embedQuery(String text) {
        TokenIds tokens = tokenize(profile.queryPrefix() + text);
        return pooling.apply(transformer.run(List.of(tokens)).get(0));
    }

    private TokenIds tokenize(String text) {
        return transformer.tokenize(VOWEL_MARKS.matcher(text).replaceAll(""));
    }

    @Override
    public int passagesPerCall() {
        return PASSAGES_PER_CALL;
    }

    @Override
    public List<float[]> embedPassages(List<String> texts) {
        List<TokenIds> tokens = texts.stream()
                .map(text -> tokenize(profile.passagePrefix() + text))
                .toList();
        float[][] vectors = new float[texts.size()][];
        List<Callable<Void>> work = new ArrayList<>();
        for (List<Integer> batch : batchesOfLikeLength(tokens)) {
            work.add(() -> {
                List<float[][]> outputs =
                        transformer.run(batch.stream().map(tokens::get).toList());
                for (int i = 0; i < batch.size(); i++) {
                    vectors[batch.get(i)] = pooling.apply(outputs.get(i));
                }
                return null;
            });
        }
        runAll(work);
        return List.of(vectors);
    }

    /** Groups texts of similar length, because a batch is padded to its longest text, and padding takes time too. */
    private static List<List<Integer>> batchesOfLikeLength(List<TokenIds> tokens) {
        List<Integer> longestFirst = IntStream.range(0, tokens.size())
                .boxed()
                .sorted(Comparator.comparingInt(index -> -tokens.get(index).length()))
                .toList();
        List<List<Integer>> batches = new ArrayList<>();
        int start = 0;
        while (start < longestFirst.size()) {
            int width = Math.max(1, tokens.get(longestFirst.get(start)).length());
            int end = Math.min(longestFirst.size(), start + Math.max(1, TOKENS_PER_BATCH / width));
            batches.add(longestFirst.subList(start, end));
            start = end;
        }
        return batches;
    }

    /**
     * Runs the batches, and waits for them all. The pool is offered all but the first, and the calling thread runs any
     * that the pool has not started. So a caller never waits for another caller's batches.
     */
    private void runAll(List<Callable<Void>> work) {
        List<FutureTask<Void>> batches = work.stream().map(FutureTask::new).toList();
        batches.stream().skip(1).forEach(bulkPool::execute);
        batches.forEach(FutureTask::run);
        try {
            for (Future<Void> batch : batches) {
                batch.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CairnException.unavailable("embedding_interrupted", "Embedding was interrupted. Try again.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CairnException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        transformer.close();
    }
}
