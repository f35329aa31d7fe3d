package dev.cairn.models.onnx;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Turns text into a model's token ids, truncated to the model's maximum length. It is thread-safe. */
interface Tokenizer extends AutoCloseable {
    TokenIds encode(String text);

    TokenIds encode(String first, String second);

    @Override
    void close();

    static Tokenizer open(Path file, int maxTokens, Path nativeCache) {
        try {
            Optional<PieceVocabulary> pieces = PieceVocabulary.ofXlmRoberta(file);
            return pieces.isPresent()
                    ? new UnigramTokenizer(pieces.get(), maxTokens)
                    : new NativeTokenizer(file, maxTokens, nativeCache);
        } catch (IOException | RuntimeException e) {
            throw CairnException.unavailable("model_unreadable", "Could not load " + file + ": " + e.getMessage());
        }
    }
}
