package dev.cairn.gateway.console;

import dev.cairn.core.text.Labelled;

/** Light, dark, or whichever the system uses. */
public enum Theme implements Labelled {
    AUTO,
    LIGHT,
    DARK
}
