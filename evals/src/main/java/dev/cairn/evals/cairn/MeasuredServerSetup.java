package dev.cairn.evals.cairn;

import java.util.List;

/**
 * Describes how the server was configured while it was measured.
 *
 * @param warnings problems that may have made the figures differ from those of a healthy server
 */
public record MeasuredServerSetup(String embeddingModel, boolean reranker, List<String> warnings) {}
