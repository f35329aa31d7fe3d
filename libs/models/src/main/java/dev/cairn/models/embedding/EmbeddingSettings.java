package dev.cairn.models.embedding;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** Which model embeds, and where it runs. */
@ConfigMapping(prefix = "cairn.embedding")
public interface EmbeddingSettings {
    /** A Hugging Face id, a folder, or the endpoint's name for it. Unset: {@code ibm-granite/granite-embedding-107m-multilingual}. */
    Optional<String> model();

    /** An OpenAI-compatible endpoint, such as {@code http://localhost:11434/v1}. Unset: in process. */
    Optional<String> baseUrl();

    /** Sent to the endpoint as a bearer token. */
    Optional<String> apiKey();
}
