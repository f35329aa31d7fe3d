package dev.cairn.core.task;

import dev.cairn.core.scope.Shelf;

/** A {@code repo:} scope of one space, with the name that it was registered under. */
public record Project(Shelf shelf, String name, boolean archived) {

    public long spaceId() {
        return shelf.spaceId();
    }
}
