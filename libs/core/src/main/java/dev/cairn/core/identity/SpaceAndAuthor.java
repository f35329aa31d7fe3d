package dev.cairn.core.identity;

import org.jspecify.annotations.Nullable;

/**
 * Where something is kept and who wrote it.
 *
 * @param author null if Cairn wrote it, or its user has been deleted
 */
public record SpaceAndAuthor(String space, @Nullable String author) {
    public boolean isPersonal() {
        return space.equals(Space.PERSONAL);
    }
}
