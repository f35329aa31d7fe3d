package dev.cairn.search.rank;

import dev.cairn.core.text.Labelled;

/** The parts of a score, as a search explains them. docs/internals/search.md says why each counts. */
enum Signal implements Labelled {
    DENSE,
    LEXICAL,
    IDENTIFIER,
    MEMORY,
    NEIGHBOURS,
    EXCHANGE,
    SESSION,
    SPEAKER,
    PERIOD,
    LISTED,
    WORDING,
    ROLE,
    LENGTH,
    SAME_TURN,
    STANDOUT,
    CLAIM,
    CONFIDENCE,
    IMPORTANCE,
    AGE,
    RERANKER,
    LATER,
    COMPANION
}
