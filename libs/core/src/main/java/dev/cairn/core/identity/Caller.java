package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user and token behind a request, with the user's spaces. The constructor applies the token's limits, so {@code
 * admin} and {@code spaces} already reflect them.
 *
 * @param binding an opaque id of the scope that this request is {@linkplain #boundTo restricted to}, if any
 * @param zone the time zone in this request's header, if it has one
 */
public record Caller(
        long userId,
        String userName,
        boolean admin,
        long tokenId,
        TokenKind kind,
        TokenLimits limits,
        List<Space> spaces,
        @Nullable UUID binding,
        @Nullable ZoneId zone) {
    public Caller {
        // Keep the admin's rights only for a person's token that has no restrictions.
        admin = admin && kind == TokenKind.PERSON && !limits.restricts();
        spaces = spaces.stream().map(limits::narrow).toList();
    }

    public Caller(
            long userId,
            String userName,
            boolean admin,
            long tokenId,
            TokenKind kind,
            TokenLimits limits,
            List<Space> spaces) {
        this(userId, userName, admin, tokenId, kind, limits, spaces, null, null);
    }

    public boolean isPerson() {
        return kind == TokenKind.PERSON;
    }

    /** Returns a copy that is restricted to one scope, which the token must be allowed to use. */
    public Caller boundTo(Scope scope) {
        member(Space.PERSONAL).covering(scope);
        TokenLimits bound =
                new TokenLimits(limits.readOnly(), List.of(scope), limits.defaultSpaceId(), limits.expiresAt());
        UUID id = UUID.nameUUIDFromBytes(scope.name().getBytes(StandardCharsets.UTF_8));
        return new Caller(userId, userName, admin, tokenId, kind, bound, spaces, id, zone);
    }

    /** Returns a copy with the time zone from the request's header. */
    public Caller in(ZoneId named) {
        return new Caller(userId, userName, admin, tokenId, kind, limits, spaces, binding, named);
    }

    public long personalSpaceId() {
        return member(Space.PERSONAL).id();
    }

    /** Returns the space for writes that name none. It is empty if the user has left the token's default space. */
    public Optional<Space> defaultSpace() {
        return defaultSpace(limits);
    }

    /** Returns the default space of another of the user's tokens. */
    public Optional<Space> defaultSpace(TokenLimits token) {
        long id = token.defaultSpaceId() == null ? personalSpaceId() : token.defaultSpaceId();
        return spaces.stream().filter(space -> space.id() == id).findFirst();
    }

    /** Returns the filter for a read of all the caller's spaces. */
    public Visibility visibility() {
        return new Visibility(spaces);
    }

    /** Returns the filter for a read of the named space, or of all the caller's spaces if none is named. */
    public Visibility visibility(@Nullable String space) {
        return space == null || space.isBlank() ? visibility() : Visibility.of(member(space));
    }

    /**
     * Returns the filter for a search, which unlike other reads may include the public space. The text that a hook
     * gives the agent is never read with this filter.
     */
    public Visibility searching(@Nullable String space) {
        Space open = limits.narrow(Space.PUBLIC);
        if (space == null || space.isBlank()) {
            return new Visibility(
                    Stream.concat(spaces.stream(), Stream.of(open)).toList());
        }
        return AccountNames.fold(space).equals(open.name()) ? Visibility.of(open) : visibility(space);
    }

    /** Returns the named or default space, and refuses a token that is restricted to certain scopes. */
    public Space readable(@Nullable String space) {
        return namedOrDefault(space).whole();
    }

    public Space readable(@Nullable String space, Scope scope) {
        return namedOrDefault(space).covering(scope);
    }

    /** Returns the named or default space, after checking that the caller may write to all of its scopes. */
    public Space writable(@Nullable String space) {
        return destination(space).whole();
    }

    /** Returns the named or default space, after checking that the caller may write to this scope of it. */
    public Space writable(@Nullable String space, Scope scope) {
        return destination(space).covering(scope);
    }

    /**
     * Returns the space with this id, after checking that the caller may write there. The id must come from a row that
     * the caller has read.
     */
    public Space writable(long spaceId) {
        return require(visibility().space(spaceId), SpaceRole.WRITER);
    }

    /**
     * Returns the named or default space for a write whose scope is not known yet. The calling code must check the
     * scope later, with {@link Space#covering}.
     */
    public Space destination(@Nullable String space) {
        return require(namedOrDefault(space), SpaceRole.WRITER);
    }

    /** Returns the named or default space, after checking that the caller is its admin. */
    public Space administered(@Nullable String space) {
        return require(namedOrDefault(space), SpaceRole.ADMIN).whole();
    }

    public void requirePerson(String action) {
        if (!isPerson()) {
            throw personRequired(action);
        }
    }

    public void requireAdmin(String action) {
        if (!admin) {
            throw adminRequired(action);
        }
    }

    public static CairnException personRequired(String action) {
        return CairnException.forbidden(
                "person_required", "Only a person's token can " + action + "; this is an agent's. Ask the user.");
    }

    public static CairnException adminRequired(String action) {
        return CairnException.forbidden("admin_required", "Only an admin's own token can " + action + ".");
    }

    /** Refuses a read-only token. Changes outside any space need this check, since no role check covers them. */
    public void requireWriting() {
        if (limits.readOnly()) {
            throw CairnException.forbidden("token_read_only", "This token is read-only; use another one to write.");
        }
    }

    /** Requires a person's token with no limits, for example to change the members of a space. */
    public void requireFullRights(String action) {
        requirePerson(action);
        requireWriting();
        member(Space.PERSONAL).whole();
    }

    private Space namedOrDefault(@Nullable String name) {
        if (name != null && !name.isBlank()) {
            return member(name);
        }
        return defaultSpace()
                .orElseThrow(() -> CairnException.notFound(
                        "space_not_found",
                        "You are no longer in this token's default space. Name a space, or make another token."));
    }

    /** Looks up one of the caller's spaces by name, without checking what the token may do in it. */
    public Space member(String name) {
        return spaces.stream()
                .filter(space -> space.name().equals(AccountNames.fold(name)))
                .findFirst()
                .orElseThrow(() -> CairnException.notFound(
                        "space_not_found",
                        "You have no such space. Yours: "
                                + String.join(
                                        ", ", spaces.stream().map(Space::name).toList())
                                + ". One that you were added to is yours after `cairn space accept`."));
    }

    private Space require(Space space, SpaceRole role) {
        requireWriting();
        if (!space.role().includes(role)) {
            throw CairnException.forbidden(
                    "role_required", "This needs the " + role.label() + " role in space " + space.name() + ".");
        }
        return space;
    }
}
