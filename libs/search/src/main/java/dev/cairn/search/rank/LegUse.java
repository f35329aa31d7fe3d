package dev.cairn.search.rank;

import dev.cairn.core.text.Labelled;

/** Whether keyword search, vector search or the reranker took part in a search. */
public enum LegUse implements Labelled {
    OK,
    OFF,
    PARTIAL,
    FAILED
}
