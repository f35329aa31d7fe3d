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
    /** A sentence that introduces someone else's words, or frames them as a letter's greeting does. */
    QUOTING,
    /** Small talk, or a question that can be answered without knowing the project. */
    GENERAL
}
