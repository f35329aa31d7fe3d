package dev.cairn.core.identity;

import dev.cairn.core.text.Labelled;

/** Who holds a token. Some decisions are a person's alone. */
public enum TokenKind implements Labelled {
    PERSON,
    AGENT
}
