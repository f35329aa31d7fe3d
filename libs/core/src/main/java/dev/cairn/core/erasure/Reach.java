package dev.cairn.core.erasure;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import java.util.Collection;
import java.util.List;

/**
 * Where an erasure may act.
 *
 * @param spaces those that its user may write to
 * @param administered those of them that the user is an admin of
 * @param scopes the only scopes, or empty for all
 * @param publications whether it also covers what the user has published to everyone
 */
public record Reach(long userId, List<Long> spaces, List<Long> administered, List<Scope> scopes, boolean publications) {
    public Visibility visibility() {
        return new Visibility(spaces.stream()
                .map(id -> new Space(id, "", SpaceRole.WRITER, scopes))
                .toList());
    }

    /** The same, in those of its spaces alone. */
    public Reach within(Collection<Long> wanted) {
        return new Reach(userId, spaces.stream().filter(wanted::contains).toList(), administered, scopes, publications);
    }
}
