package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The restrictions on a token, and the space that it writes to by default.
 *
 * @param scopes the only scopes that the token may read and write; empty for all scopes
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

    /** Whether the token has fewer rights than its user. An expiry does not count. */
    public boolean restricts() {
        return readOnly || !scopes.isEmpty();
    }

    /**
     * Returns the limits for a new token that is created with the token {@code maker}. Limits that are not set are
     * inherited from the maker, and limits that are wider than the maker's are refused.
     */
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

    /** Applies these limits to the user's role and scopes in a space. */
    Space narrow(Space space) {
        return new Space(space.id(), space.name(), readOnly ? SpaceRole.READER : space.role(), scopes);
    }

    private static CairnException wider(String what) {
        return CairnException.forbidden(
                "token_too_wide", "A token gets no more rights than the one that makes it, so it cannot " + what + ".");
    }
}
