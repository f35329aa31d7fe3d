package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Digests;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An API token. Only the hash of its secret is stored. */
@Entity
@Table(name = "tokens")
class TokenEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    long userId;
    String name;
    String kind;
    byte[] hash;

    /** Whether this is the token whose secret is CAIRN_ADMIN_TOKEN. */
    boolean bootstrap;

    boolean readOnly;
    String[] scopes;

    @Nullable
    Long defaultSpaceId;

    Instant createdAt;

    @Nullable
    Instant expiresAt;

    @Nullable
    Instant revokedAt;

    /** The token that was used to create this one, if any. */
    @Nullable
    Long madeBy;

    TokenEntity() {}

    TokenEntity(long userId, String name, TokenKind kind, TokenLimits limits, String secret) {
        this.userId = userId;
        this.name = name;
        this.kind = kind.label();
        this.hash = Digests.of(secret);
        this.readOnly = limits.readOnly();
        this.scopes = limits.scopes().stream().map(Scope::name).toArray(String[]::new);
        this.defaultSpaceId = limits.defaultSpaceId();
        this.createdAt = Times.now();
        this.expiresAt = limits.expiresAt();
    }

    /** Builds the view of this token for its owner. Pass {@code secret} only when the token has just been created. */
    TokenView view(Caller owner, @Nullable String secret) {
        TokenLimits limits =
                new TokenLimits(readOnly, Arrays.stream(scopes).map(Scope::new).toList(), defaultSpaceId, expiresAt);
        return new TokenView(
                id,
                name,
                Labelled.find(TokenKind.class, kind).orElseThrow(),
                readOnly,
                limits.scopes(),
                owner.defaultSpace(limits).map(Space::name).orElse(null),
                createdAt,
                expiresAt,
                madeBy,
                id == owner.tokenId(),
                secret,
                bootstrap);
    }
}
