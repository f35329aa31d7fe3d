package dev.cairn.models.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.cairn.core.error.CairnException;
import dev.cairn.models.export.NetworkOutput;
import dev.cairn.models.export.OnnxExport;
import dev.cairn.models.hub.ModelCache;
import dev.cairn.models.hub.ModelFolder;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Runs a tokenizer and its network on ONNX Runtime. Each call computes on the caller's thread only, and calls run in
 * parallel, so a search query never waits for a large group of passages to finish.
 */
public final class Transformer implements AutoCloseable {
    /**
     * Before tokenizing, a text is cut to this many characters for each token that the model can read. Tokens are
     * shorter than this on average, so the cut saves work without losing any that the model would read.
     */
    private static final int MOST_CHARS_PER_TOKEN = 12;

    private final Tokenizer tokenizer;
    private final int maxChars;
    private final OrtSession session;

    /**
     * This lock makes {@link #close} wait for running calls, since freeing their native memory would crash the process.
     */
    private final ReadWriteLock lifetime = new ReentrantReadWriteLock();

    private boolean closed;

    private Transformer(Tokenizer tokenizer, OrtSession session, int maxTokens) {
        this.maxChars = maxTokens * MOST_CHARS_PER_TOKEN;
        this.tokenizer = tokenizer;
        this.session = session;
    }

    /** Loads the folder's model. Longer input than {@code maxTokens} is cut at the end. */
    public static Transformer open(ModelFolder folder, NetworkOutput output, int maxTokens, ModelCache cache) {
        Path network = OnnxExport.networkOf(folder, output, cache);
        Tokenizer tokenizer =
                Tokenizer.open(folder.tokenizer(), maxTokens, cache.root().resolve("native"));
        try {
            return new Transformer(tokenizer, openSession(network), maxTokens);
        } catch (OrtException e) {
            tokenizer.close();
            throw CairnException.unavailable("model_unreadable", "Could not load " + network + ": " + e.getMessage());
        }
    }

    /** Whether {@link #open} succeeds. */
    public static boolean opens(ModelFolder folder, NetworkOutput output, int maxTokens, ModelCache cache) {
        try {
            open(folder, output, maxTokens, cache).close();
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static OrtSession openSession(Path network) throws OrtException {
        OrtEnvironment environment = OrtEnvironment.getEnvironment();
        environment.setTelemetry(false);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
            // ONNX Runtime would otherwise keep a memory plan for each input length, and texts come in every length.
            options.setMemoryPatternOptimization(false);
            return environment.createSession(network.toString(), options);
        }
    }

    public TokenIds tokenize(String text) {
        return whileOpen(() -> tokenizer.encode(prepared(text)));
    }

    public TokenIds tokenize(String first, String second) {
        return whileOpen(() -> tokenizer.encode(prepared(first), prepared(second)));
    }

    /**
     * Truncates a text, and replaces NULs and lone surrogates, since a lone surrogate garbles the native tokenizer's
     * output.
     */
    private String prepared(String text) {
        StringBuilder clean = new StringBuilder();
        text.codePoints()
                .limit(maxChars)
                .map(point -> point == 0 || Character.getType(point) == Character.SURROGATE ? ' ' : point)
                .forEach(clean::appendCodePoint);
        return clean.toString();
    }

    /** Runs the network. Each input's result has one row per token, or a single row if the network pools by itself. */
    public List<float[][]> run(List<TokenIds> batch) {
        return whileOpen(() -> {
            Map<String, OnnxTensor> inputs = new HashMap<>();
            try {
                for (String name : session.getInputNames()) {
                    inputs.put(name, padded(name, batch));
                }
                try (OrtSession.Result result = session.run(inputs)) {
                    return rows((OnnxTensor) result.get(0), batch);
                }
            } catch (OrtException e) {
                throw CairnException.unavailable("model_failed", "The model could not run: " + e.getMessage());
            } finally {
                OnnxValue.close(inputs);
            }
        });
    }

    private static OnnxTensor padded(String input, List<TokenIds> batch) throws OrtException {
        int width = batch.stream().mapToInt(TokenIds::length).max().orElseThrow();
        long[] values = new long[batch.size() * width];
        for (int row = 0; row < batch.size(); row++) {
            TokenIds tokens = batch.get(row);
            int start = row * width;
            switch (input) {
                case "input_ids" -> System.arraycopy(tokens.ids(), 0, values, start, tokens.length());
                case "token_type_ids" -> System.arraycopy(tokens.segments(), 0, values, start, tokens.length());
                case "attention_mask" -> Arrays.fill(values, start, start + tokens.length(), 1);
                default ->
                    throw CairnException.unavailable(
                            "model_unsupported", "The model wants the input '" + input + "'. Choose a text encoder.");
            }
        }
        return OnnxTensor.createTensor(
                OrtEnvironment.getEnvironment(), LongBuffer.wrap(values), new long[] {batch.size(), width});
    }

    private static List<float[][]> rows(OnnxTensor output, List<TokenIds> batch) {
        long[] shape = output.getInfo().getShape();
        int rowsEach = shape.length == 3 ? (int) shape[1] : 1;
        int columns = (int) shape[shape.length - 1];
        FloatBuffer values = output.getFloatBuffer();
        List<float[][]> results = new ArrayList<>();
        for (int item = 0; item < batch.size(); item++) {
            float[][] rows = new float[Math.min(rowsEach, batch.get(item).length())][columns];
            values.position(item * rowsEach * columns);
            for (float[] row : rows) {
                values.get(row);
            }
            results.add(rows);
        }
        return results;
    }

    private <T> T whileOpen(Supplier<T> call) {
        lifetime.readLock().lock();
        try {
            if (closed) {
                throw CairnException.unavailable("model_released", "The model has been replaced. Try again.");
            }
            return call.get();
        } finally {
            lifetime.readLock().unlock();
        }
    }

    @Override
    public void close() {
        lifetime.writeLock().lock();
        try {
            if (!closed) {
                closed = true;
                tokenizer.close();
                session.close();
            }
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime could not free a model", e);
        } finally {
            lifetime.writeLock().unlock();
        }
    }
}
