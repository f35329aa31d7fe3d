package dev.cairn.core.identity;

import dev.cairn.core.text.Labelled;

/** A member's role in a space. Each role includes the rights of the roles before it. */
public enum SpaceRole implements Labelled {
    READER,
    WRITER,
    ADMIN;

    public boolean includes(SpaceRole other) {
        return compareTo(other) >= 0;
    }
}
