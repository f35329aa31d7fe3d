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
 * Says which data one erasure may remove: in which spaces and scopes, whose text, and up to what time.
 *
 * @param spaces the spaces to erase in, all of which the user may write to
 * @param administered the spaces in which the user is an admin
 * @param scopes the scopes to erase in, or empty for all scopes
 * @param publications whether the erasure also covers what the user has published to everyone
 * @param ownOnly the spaces in which only the user's own text is erased
 * @param until the point at which the user previewed the erasure; newer data is left alone. Null if there was no
 *     preview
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

    /** Allows erasing every author's text in one space. */
    public static ErasurePermissions of(long userId, long spaceId, List<Scope> scopes) {
        return new ErasurePermissions(userId, List.of(spaceId), List.of(), scopes, false, List.of(), null);
    }

    public Visibility visibility() {
        return new Visibility(spaces.stream()
                .map(id -> new Space(id, "", SpaceRole.WRITER, scopes))
                .toList());
    }

    /** Returns a copy that erases only in those of its spaces that are in {@code wanted}. */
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

    public ErasurePermissions upTo(@Nullable PreviewCutoff cutoff) {
        return new ErasurePermissions(userId, spaces, administered, scopes, publications, ownOnly, cutoff);
    }

    /** Lists the spaces in which every author's text is erased. */
    public List<Long> wholeSpaces() {
        return spaces.stream().filter(space -> !ownOnly.contains(space)).toList();
    }
}
