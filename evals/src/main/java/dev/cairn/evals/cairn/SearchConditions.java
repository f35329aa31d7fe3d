package dev.cairn.evals.cairn;

import java.util.List;

/**
 * How the server was set up while it was measured.
 *
 * @param warnings why the figures may not be those of a healthy server
 */
public record SearchConditions(String embeddingModel, boolean reranker, List<String> warnings) {}
