package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The limits of a token compared with its user's rights, and the space that it writes to by default.
 *
 * @param scopes the only scopes that it reads and writes; empty for all
 * @param defaultSpaceId null for the personal space
 */
public record TokenLimits(
        boolean readOnly,
        List<Scope> scopes,
        @Nullable Long defaultSpaceId,
        @Nullable Instant expiresAt) {
    public static final TokenLimits NONE = new TokenLimits(false, List.of(), null, null);

    public TokenLimits {
        scopes = scopes.stream().distinct().toList();
    }

    /** Whether the token can do less than its user while it lasts. */
    public boolean restricts() {
        return readOnly || !scopes.isEmpty();
    }

    /** These limits for a token that {@code maker} makes: what they leave open is the maker's, and none may be wider. */
    public TokenLimits within(TokenLimits maker) {
        if (!maker.scopes.isEmpty() && !maker.scopes.containsAll(scopes)) {
            throw wider("be bound to scopes beyond " + maker.scopes);
        }
        if (maker.expiresAt != null && expiresAt != null && expiresAt.isAfter(maker.expiresAt)) {
            throw wider("last beyond " + maker.expiresAt);
        }
        return new TokenLimits(
                readOnly || maker.readOnly,
                scopes.isEmpty() ? maker.scopes : scopes,
                defaultSpaceId,
                expiresAt == null ? maker.expiresAt : expiresAt);
    }

    /** A space as its member sees it through the token. */
    Space narrow(Space space) {
        return new Space(space.id(), space.name(), readOnly ? SpaceRole.READER : space.role(), scopes);
    }

    private static CairnException wider(String what) {
        return CairnException.forbidden(
                "token_too_wide", "A token gets no more rights than the one that makes it, so it cannot " + what + ".");
    }
}
