package dev.cairn.core.identity;

import dev.cairn.core.memory.Origin;
import org.jspecify.annotations.Nullable;

/** Who makes a change: a person, an agent or a model working for a user, or, with no user, Cairn itself. */
public record Actor(@Nullable Long userId, boolean person) {
    public static final Actor CAIRN = new Actor(null, false);

    public static Actor of(Caller caller) {
        return new Actor(caller.userId(), caller.isPerson());
    }

    public static Actor machineFor(long userId) {
        return new Actor(userId, false);
    }

    /** The origin of this actor's own words, and the most trusted that they may claim for any. */
    public Origin origin() {
        return person ? Origin.USER : Origin.ASSISTANT;
    }
}
