package dev.cairn.models.embedding;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** The embedding model, which turns text into vectors for vector search, and where it runs. */
@ConfigMapping(prefix = "cairn.embedding")
public interface EmbeddingSettings {
    /**
     * The model: a Hugging Face id, a local folder, or its name at the endpoint. Unset: {@code
     * ibm-granite/granite-embedding-107m-multilingual}.
     */
    Optional<String> model();

    /** An OpenAI-compatible endpoint, such as {@code http://localhost:11434/v1}. Unset: Cairn runs the model itself. */
    Optional<String> baseUrl();

    /** Sent to the endpoint as a bearer token. */
    Optional<String> apiKey();
}
