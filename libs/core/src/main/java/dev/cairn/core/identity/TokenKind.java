package dev.cairn.core.identity;

import dev.cairn.core.text.Labelled;

/** Says whether a token belongs to a person or an agent. Some actions need a person's token. */
public enum TokenKind implements Labelled {
    PERSON,
    AGENT
}
