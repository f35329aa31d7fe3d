package dev.cairn.search;

import dev.cairn.core.text.Labelled;

/** One of the two ways of finding candidates: by keywords ({@code LEXICAL}) or by vectors ({@code DENSE}). */
public enum Leg implements Labelled {
    LEXICAL,
    DENSE
}
