package dev.cairn.domain.identity;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A token as its owner sees it.
 *
 * @param defaultSpace the space that the token's writes go to if they name none; null if none is set, or if the user
 *     has left that space
 * @param madeBy the id of the token that created this one
 * @param current whether this token made the request
 * @param token the secret, which appears only in the reply to creating the token
 * @param bootstrap whether this is CAIRN_ADMIN_TOKEN, which is revoked only by changing that setting
 */
public record TokenView(
        long id,
        String name,
        TokenKind kind,
        boolean readOnly,
        List<Scope> scopes,
        @Nullable String defaultSpace,
        Instant createdAt,
        @Nullable Instant expiresAt,
        @Nullable Long madeBy,
        boolean current,
        @Nullable String token,
        @JsonIgnore boolean bootstrap) {
    @JsonIgnore
    public boolean isExpired() {
        return expiresAt != null && !expiresAt.isAfter(Times.now());
    }
}
