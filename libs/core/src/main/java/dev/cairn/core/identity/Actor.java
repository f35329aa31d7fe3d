package dev.cairn.core.identity;

import dev.cairn.core.memory.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The author of a change. It is a person, or an agent or model that works for a user, or Cairn itself. {@code userId}
 * is null only for Cairn.
 */
public record Actor(@Nullable Long userId, boolean person) {
    public static final Actor CAIRN = new Actor(null, false);

    public static Actor of(Caller caller) {
        return new Actor(caller.userId(), caller.isPerson());
    }

    public static Actor machineFor(long userId) {
        return new Actor(userId, false);
    }

    /** Returns the origin of this actor's own words, which is also the most trusted origin that the actor may claim. */
    public Origin origin() {
        return person ? Origin.USER : Origin.ASSISTANT;
    }
}
