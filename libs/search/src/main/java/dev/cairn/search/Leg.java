package dev.cairn.search;

import dev.cairn.core.text.Labelled;

/** One of the two ways of finding candidates. */
public enum Leg implements Labelled {
    LEXICAL,
    DENSE
}
