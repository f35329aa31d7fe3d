package dev.cairn.models.export;

/** Which output of a neural network is used. A model that Cairn exports computes only that one. */
public enum NetworkOutput {
    EVERY_TOKEN,
    FIRST_TOKEN,
    /** A cross-encoder's verdict on a pair of texts. */
    SCORE
}
