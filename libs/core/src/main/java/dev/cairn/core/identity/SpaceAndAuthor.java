package dev.cairn.core.identity;

import org.jspecify.annotations.Nullable;

/**
 * The names of the space that holds an item and of the user who wrote it, for display.
 *
 * @param author null if Cairn wrote it, or its user has been deleted
 */
public record SpaceAndAuthor(String space, @Nullable String author) {
    public boolean isPersonal() {
        return space.equals(Space.PERSONAL);
    }
}
