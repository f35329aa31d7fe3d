package dev.cairn.models.onnx;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The only door to DJL's tokenizer, so that nothing can reach the library before it has been told to stay offline. */
final class Tokenizer implements AutoCloseable {
    /** More than any token averages, so cutting a text here saves work without changing its leading tokens. */
    private static final int MOST_CHARS_PER_TOKEN = 12;

    private final HuggingFaceTokenizer tokenizer;
    private final int maxChars;

    private Tokenizer(HuggingFaceTokenizer tokenizer, int maxTokens) {
        this.tokenizer = tokenizer;
        this.maxChars = maxTokens * MOST_CHARS_PER_TOKEN;
    }

    static Tokenizer open(Path file, int maxTokens, Path nativeCache) {
        keepLibraryOffline(nativeCache);
        Map<String, String> options =
                Map.of("padding", "false", "truncation", "true", "maxLength", Integer.toString(maxTokens));
        try {
            return new Tokenizer(HuggingFaceTokenizer.newInstance(file, options), maxTokens);
        } catch (IOException | RuntimeException e) {
            throw CairnException.unavailable("model_unreadable", "Could not load " + file + ": " + e.getMessage());
        }
    }

    /** Left alone, DJL asks the cloud metadata address who it is, and reports that to a telemetry service. */
    private static void keepLibraryOffline(Path nativeCache) {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        // On a machine with a GPU it would otherwise want to download another native library.
        System.setProperty("RUST_FLAVOR", "cpu");
        System.setProperty("DJL_CACHE_DIR", nativeCache.toString());
    }

    Tokens encode(String text) {
        return tokens(tokenizer.encode(prepared(text)));
    }

    Tokens encode(String first, String second) {
        return tokens(tokenizer.encode(prepared(first), prepared(second)));
    }

    private static Tokens tokens(Encoding encoding) {
        return new Tokens(encoding.getIds(), encoding.getTypeIds());
    }

    /** The native side garbles a whole text that holds half a surrogate pair. */
    private String prepared(String text) {
        StringBuilder clean = new StringBuilder();
        text.codePoints()
                .limit(maxChars)
                .map(point -> point == 0 || Character.getType(point) == Character.SURROGATE ? ' ' : point)
                .forEach(clean::appendCodePoint);
        return clean.toString();
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
