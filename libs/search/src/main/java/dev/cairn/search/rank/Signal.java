package dev.cairn.search.rank;

import dev.cairn.core.text.Labelled;

/**
 * The named parts of a score, which a search returns with {@code explain}. docs/internals/search.md describes the main
 * ones.
 */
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
