package dev.cairn.models.statements;

import dev.cairn.core.text.Labelled;

/** What a sentence that a user typed means for later sessions. */
public enum SentenceKind implements Labelled {
    /** A request for now, or a question or report about the work. */
    PASSING,
    /** A rule, preference, decision or fact that goes on holding. */
    LASTING,
    /** Work or a question that is put off. */
    OPEN,
    /** It introduces someone else's words, or frames them as a letter's greeting does. */
    QUOTING,
    /** Small talk, or a question that can be answered without knowing the project. */
    GENERAL
}
