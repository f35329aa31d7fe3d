package dev.cairn.core.erasure;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The spaces and scopes in which an erasure may act.
 *
 * @param spaces those that its user may write to
 * @param administered those of them that the user is an admin of
 * @param scopes the only scopes, or empty for all
 * @param publications whether it also covers what the user has published to everyone
 * @param ownOnly those of the spaces in which it takes only what its user wrote
 * @param until if it is a preview or carries one out, the newest that it may take
 */
public record ErasurePermissions(
        long userId,
        List<Long> spaces,
        List<Long> administered,
        List<Scope> scopes,
        boolean publications,
        List<Long> ownOnly,
        @Nullable PreviewCutoff until) {
    public ErasurePermissions {
        ownOnly = Objects.requireNonNullElse(ownOnly, List.of());
    }

    /** Everyone's words in one space. */
    public static ErasurePermissions of(long userId, long spaceId, List<Scope> scopes) {
        return new ErasurePermissions(userId, List.of(spaceId), List.of(), scopes, false, List.of(), null);
    }

    public Visibility visibility() {
        return new Visibility(spaces.stream()
                .map(id -> new Space(id, "", SpaceRole.WRITER, scopes))
                .toList());
    }

    /** A copy that is limited to those of its spaces. */
    public ErasurePermissions within(Collection<Long> wanted) {
        return new ErasurePermissions(
                userId,
                spaces.stream().filter(wanted::contains).toList(),
                administered,
                scopes,
                publications,
                ownOnly,
                until);
    }

    public ErasurePermissions upTo(@Nullable PreviewCutoff horizon) {
        return new ErasurePermissions(userId, spaces, administered, scopes, publications, ownOnly, horizon);
    }

    /** The spaces in which it takes everyone's words. */
    public List<Long> wholeSpaces() {
        return spaces.stream().filter(space -> !ownOnly.contains(space)).toList();
    }
}
