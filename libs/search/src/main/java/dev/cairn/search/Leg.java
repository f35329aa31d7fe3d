package dev.cairn.search;

import dev.cairn.core.text.Labelled;

/**
 * A method of search: by keywords ({@code LEXICAL}) or by vectors ({@code DENSE}). The API's {@code legs} field selects
 * these.
 */
public enum Leg implements Labelled {
    LEXICAL,
    DENSE
}
