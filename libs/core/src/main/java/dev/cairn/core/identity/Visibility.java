package dev.cairn.core.identity;

import dev.cairn.core.scope.Scope;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The spaces that a query may see. Every repository read takes one.
 *
 * <p>For a token that is bound to scopes it is only a part of them. Whatever filters by space alone refuses such a
 * visibility, so a query that forgets the scopes fails and shows nothing.
 *
 * @param zone the reader's, in which days are counted and dates are shown
 */
public record Visibility(List<Space> spaces, ZoneId zone) {
    public Visibility {
        spaces = List.copyOf(spaces);
    }

    public Visibility(List<Space> spaces) {
        this(spaces, ZoneOffset.UTC);
    }

    public static Visibility of(Space space) {
        return new Visibility(List.of(space));
    }

    /** What a worker sees while it acts for one space. */
    public static Visibility ofSpace(long spaceId) {
        return of(new Space(spaceId, "", SpaceRole.WRITER));
    }

    public Visibility in(ZoneId readersZone) {
        return new Visibility(spaces, readersZone);
    }

    public List<Long> spaceIds() {
        return spaces.stream().map(Space::whole).map(Space::id).toList();
    }

    /** The only scopes that may be seen; empty for all. */
    public List<Scope> scopes() {
        return spaces.stream()
                .flatMap(space -> space.scopes().stream())
                .distinct()
                .toList();
    }

    public boolean covers(Scope scope) {
        return spaces.stream().allMatch(space -> space.covers(scope));
    }

    /** The whole of the same spaces, for a query that keeps to the caller's rows by other means. */
    public Visibility ignoringScopes() {
        return new Visibility(spaces.stream()
                .map(space -> new Space(space.id(), space.name(), space.role()))
                .toList());
    }

    /** The space that a row read under this visibility belongs to. */
    public Space space(long spaceId) {
        return spaces.stream()
                .filter(space -> space.id() == spaceId)
                .findFirst()
                .orElseThrow();
    }
}
