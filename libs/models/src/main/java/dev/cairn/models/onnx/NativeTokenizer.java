package dev.cairn.models.onnx;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Tokenizes with Hugging Face's native tokenizer, through the DJL library. No other class may use DJL, because this one
 * switches it to offline mode before its first use.
 */
final class NativeTokenizer implements Tokenizer {
    private final HuggingFaceTokenizer tokenizer;

    NativeTokenizer(Path file, int maxTokens, Path nativeCache) throws IOException {
        keepLibraryOffline(nativeCache);
        this.tokenizer = HuggingFaceTokenizer.newInstance(
                file, Map.of("padding", "false", "truncation", "true", "maxLength", Integer.toString(maxTokens)));
    }

    /** Turns off DJL's telemetry, which would query the cloud metadata address and report the result. */
    private static void keepLibraryOffline(Path nativeCache) {
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
        // On a machine with a GPU, DJL would otherwise try to download another native library.
        System.setProperty("RUST_FLAVOR", "cpu");
        System.setProperty("DJL_CACHE_DIR", nativeCache.toString());
    }

    @Override
    public TokenIds encode(String text) {
        return tokens(tokenizer.encode(text));
    }

    @Override
    public TokenIds encode(String first, String second) {
        return tokens(tokenizer.encode(first, second));
    }

    private static TokenIds tokens(Encoding encoding) {
        return new TokenIds(encoding.getIds(), encoding.getTypeIds());
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
