package dev.cairn.core.identity;

import dev.cairn.core.text.Labelled;

/** What a member may do in a space; each role includes the ones before it. */
public enum SpaceRole implements Labelled {
    READER,
    WRITER,
    ADMIN;

    public boolean includes(SpaceRole other) {
        return compareTo(other) >= 0;
    }
}
