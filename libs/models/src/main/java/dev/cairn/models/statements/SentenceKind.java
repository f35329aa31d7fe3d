package dev.cairn.models.statements;

import dev.cairn.core.text.Labelled;

/** The classes of a user's sentence, by how much the sentence matters to later sessions. */
public enum SentenceKind implements Labelled {
    /** A one-off request, or a question or report about the current work. */
    PASSING,
    /** A rule, preference, decision or fact that stays true. */
    LASTING,
    /** Work or a question that has been postponed. */
    OPEN,
    /**
     * A sentence that signals someone else's words: it introduces a quote, or is part of pasted text such as a letter's
     * greeting.
     */
    QUOTING,
    /** Small talk, or a question that can be answered without knowing the project. */
    GENERAL
}
