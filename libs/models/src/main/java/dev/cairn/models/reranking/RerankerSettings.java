package dev.cairn.models.reranking;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** The optional cross-encoder that reads a search's leading hits again. */
@ConfigMapping(prefix = "cairn.reranker")
public interface RerankerSettings {
    /** A Hugging Face id, such as {@code cross-encoder/ms-marco-MiniLM-L6-v2}, or a folder. Unset: no reranking. */
    Optional<String> model();

    /** How many of the leading hits it reads. */
    @WithDefault("20")
    int depth();

    /** After this long the search answers in its own order. */
    @WithDefault("2s")
    Duration deadline();
}
