package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import java.util.List;

/** A space, with the role that the caller's token has in it. */
public record SpaceView(String name, SpaceRole role) {
    public static List<SpaceView> all(Caller caller) {
        return caller.spaces().stream()
                .map(space -> new SpaceView(space.name(), space.role()))
                .toList();
    }
}
