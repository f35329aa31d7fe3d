package dev.cairn.search.rank;

import dev.cairn.core.text.Labelled;

/**
 * How one part of a search (keyword search, vector search or the reranker) went. {@code PARTIAL} means that vector
 * search ran while some entries had no vector yet.
 */
public enum LegUse implements Labelled {
    OK,
    OFF,
    PARTIAL,
    FAILED
}
