package dev.cairn.models.reranking;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/**
 * The optional reranker: a model (a cross-encoder) that reorders a search's best hits by reading each with the query.
 */
@ConfigMapping(prefix = "cairn.reranker")
public interface RerankerSettings {
    /** A Hugging Face id, such as {@code cross-encoder/ms-marco-MiniLM-L6-v2}, or a folder. Unset: no reranking. */
    Optional<String> model();

    /** How many of a search's best hits the reranker reorders. */
    @WithDefault("20")
    int depth();

    /** How long a search waits for the reranker. After that, it returns the hits in their original order. */
    @WithDefault("2s")
    Duration deadline();
}
