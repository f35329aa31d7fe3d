package dev.cairn.models.export;

/** Which output of a neural network is used. A model that Cairn exports computes only that one. */
public enum NetworkOutput {
    EVERY_TOKEN,
    FIRST_TOKEN,
    /** The single relevance score that a reranking model (a cross-encoder) gives to a query and a text. */
    SCORE
}
