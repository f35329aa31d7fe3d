package dev.cairn.core.identity;

import dev.cairn.core.scope.Scope;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The spaces that a query may read. Every repository read takes one.
 *
 * <p>A token may be restricted to certain scopes. {@link #spaceIds} then throws, so a query that forgets to filter by
 * scope fails instead of showing too much.
 *
 * @param zone the reader's time zone, in which days are counted and dates are shown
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

    /** Returns the filter for a background job that works on one space. */
    public static Visibility ofSpace(long spaceId) {
        return of(new Space(spaceId, "", SpaceRole.WRITER));
    }

    public Visibility in(ZoneId readersZone) {
        return new Visibility(spaces, readersZone);
    }

    public List<Long> spaceIds() {
        return spaces.stream().map(Space::whole).map(Space::id).toList();
    }

    /** Returns the only scopes that may be read, or an empty list if all may be. */
    public List<Scope> scopes() {
        return spaces.stream()
                .flatMap(space -> space.scopes().stream())
                .distinct()
                .toList();
    }

    public boolean covers(Scope scope) {
        return spaces.stream().allMatch(space -> space.covers(scope));
    }

    /**
     * Returns a copy without the token's restriction to scopes. It is for queries that select the caller's own rows in
     * some other way.
     */
    public Visibility ignoringScopes() {
        return new Visibility(spaces.stream()
                .map(space -> new Space(space.id(), space.name(), space.role()))
                .toList());
    }

    /** Returns the space with this id, which must come from a row that was read with this filter. */
    public Space space(long spaceId) {
        return spaces.stream()
                .filter(space -> space.id() == spaceId)
                .findFirst()
                .orElseThrow();
    }
}
