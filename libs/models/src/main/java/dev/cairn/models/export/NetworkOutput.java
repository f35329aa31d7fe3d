package dev.cairn.models.export;

/** What is read from a network. One that Cairn exports computes no more than this. */
public enum NetworkOutput {
    EVERY_TOKEN,
    FIRST_TOKEN,
    /** A cross-encoder's verdict on a pair of texts. */
    SCORE
}
