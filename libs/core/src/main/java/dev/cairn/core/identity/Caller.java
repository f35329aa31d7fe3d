package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The user and token behind a request, with the spaces that they belong to. */
public record Caller(long userId, String userName, boolean admin, long tokenId, TokenKind kind, List<Space> spaces) {
    public Caller {
        spaces = List.copyOf(spaces);
    }

    public boolean isPerson() {
        return kind == TokenKind.PERSON;
    }

    /** All of the caller's spaces. */
    public Visibility visibility() {
        return new Visibility(spaces);
    }

    /** The space that a read names, or else all of the caller's. */
    public Visibility visibility(@Nullable String space) {
        return space == null || space.isBlank() ? visibility() : new Visibility(List.of(named(space)));
    }

    /** The named space, or else the caller's own. */
    public Space readable(@Nullable String space) {
        return named(space == null || space.isBlank() ? Space.PERSONAL : space);
    }

    /** The space that a write names, or else the caller's own. */
    public Space writable(@Nullable String space) {
        return require(readable(space), SpaceRole.WRITER);
    }

    /** Checks that the caller may change a row that they can see. */
    public Space writable(long spaceId) {
        return require(visibility().space(spaceId), SpaceRole.WRITER);
    }

    /** The named space, or else the caller's own, if they are its admin. */
    public Space administered(@Nullable String space) {
        return require(writable(space), SpaceRole.ADMIN);
    }

    public void requirePerson(String action) {
        if (!isPerson()) {
            throw CairnException.forbidden(
                    "person_required", "Only a person's token can " + action + "; this is an agent's. Ask the user.");
        }
    }

    public void requireAdmin(String action) {
        if (!admin) {
            throw CairnException.forbidden("admin_required", "Only an admin's own token can " + action + ".");
        }
    }

    private Space named(String name) {
        return spaces.stream()
                .filter(space -> space.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> CairnException.notFound(
                        "space_not_found",
                        "You have no such space. Yours: "
                                + String.join(
                                        ", ", spaces.stream().map(Space::name).toList()) + "."));
    }

    private static Space require(Space space, SpaceRole role) {
        if (!space.role().includes(role)) {
            throw CairnException.forbidden(
                    "role_required", "This needs the " + role.label() + " role in space " + space.name() + ".");
        }
        return space;
    }
}
