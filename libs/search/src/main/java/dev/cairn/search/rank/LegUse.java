package dev.cairn.search.rank;

import dev.cairn.core.text.Labelled;

/** How one leg, or the reranker, took part in a search. */
public enum LegUse implements Labelled {
    OK,
    OFF,
    PARTIAL,
    FAILED
}
