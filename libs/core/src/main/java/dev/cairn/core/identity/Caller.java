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
 * The user and token behind a request, with the spaces that they belong to. The token's limits are applied here, once:
 * {@code admin} and {@code spaces} are what is left of the user's rights.
 *
 * @param binding stands for the scope that this one request was {@linkplain #boundTo bound to}, without naming it
 * @param zone the time zone in this one request's header, if it has one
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
        // An agent that works for an admin is not an admin.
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

    /** The same caller, as if the token were bound to one of the scopes that it may use. */
    public Caller boundTo(Scope scope) {
        member(Space.PERSONAL).covering(scope);
        TokenLimits bound =
                new TokenLimits(limits.readOnly(), List.of(scope), limits.defaultSpaceId(), limits.expiresAt());
        UUID id = UUID.nameUUIDFromBytes(scope.name().getBytes(StandardCharsets.UTF_8));
        return new Caller(userId, userName, admin, tokenId, kind, bound, spaces, id, zone);
    }

    /** The same caller, for a request whose header names a time zone. */
    public Caller in(ZoneId named) {
        return new Caller(userId, userName, admin, tokenId, kind, limits, spaces, binding, named);
    }

    public long personalSpaceId() {
        return member(Space.PERSONAL).id();
    }

    /** Where a write goes that names no space. Empty if the user is no longer in the token's default space. */
    public Optional<Space> defaultSpace() {
        return defaultSpace(limits);
    }

    /** The same for another of the user's tokens. */
    public Optional<Space> defaultSpace(TokenLimits token) {
        long id = token.defaultSpaceId() == null ? personalSpaceId() : token.defaultSpaceId();
        return spaces.stream().filter(space -> space.id() == id).findFirst();
    }

    /** All of the caller's spaces. */
    public Visibility visibility() {
        return new Visibility(spaces);
    }

    /** The space that a read names, or else all of the caller's. */
    public Visibility visibility(@Nullable String space) {
        return space == null || space.isBlank() ? visibility() : Visibility.of(member(space));
    }

    /** What a search sees: as {@code visibility}, with the public space too. It is never used for text that hooks inject. */
    public Visibility searching(@Nullable String space) {
        Space open = limits.narrow(Space.PUBLIC);
        if (space == null || space.isBlank()) {
            return new Visibility(
                    Stream.concat(spaces.stream(), Stream.of(open)).toList());
        }
        return AccountNames.fold(space).equals(open.name()) ? Visibility.of(open) : visibility(space);
    }

    /** The whole of the named space, or else of the default one. */
    public Space readable(@Nullable String space) {
        return namedOrDefault(space).whole();
    }

    public Space readable(@Nullable String space, Scope scope) {
        return namedOrDefault(space).covering(scope);
    }

    /** The space for a write that may touch any of its scopes: the named one, or else the default. */
    public Space writable(@Nullable String space) {
        return destination(space).whole();
    }

    /** The space for a write to one scope. */
    public Space writable(@Nullable String space, Scope scope) {
        return destination(space).covering(scope);
    }

    /** Checks that the caller may change a row that they can see. */
    public Space writable(long spaceId) {
        return require(visibility().space(spaceId), SpaceRole.WRITER);
    }

    /** The space for a write whose scope must be looked up in it first, and then checked by {@link Space#covering}. */
    public Space destination(@Nullable String space) {
        return require(namedOrDefault(space), SpaceRole.WRITER);
    }

    /** The named space, or else the default one, if the caller is its admin. */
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

    /** For a change outside any space, where no role would stop a read-only token. */
    public void requireWriting() {
        if (limits.readOnly()) {
            throw CairnException.forbidden("token_read_only", "This token is read-only; use another one to write.");
        }
    }

    /** Requires a person's token with no limits, as for deciding who is in a space. */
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

    /** The space of this name, whatever the token may do in it. */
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
