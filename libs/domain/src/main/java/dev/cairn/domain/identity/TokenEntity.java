package dev.cairn.domain.identity;

import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.scope.Scope;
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

    @Nullable
    Long madeBy;

    TokenEntity() {}

    TokenEntity(long userId, String name, TokenKind kind, TokenLimits limits, byte[] hash) {
        this.userId = userId;
        this.name = name;
        this.kind = kind.label();
        this.hash = hash;
        this.readOnly = limits.readOnly();
        this.scopes = limits.scopes().stream().map(Scope::name).toArray(String[]::new);
        this.defaultSpaceId = limits.defaultSpaceId();
        this.createdAt = Times.now();
        this.expiresAt = limits.expiresAt();
    }

    TokenRepository.Token token() {
        return new TokenRepository.Token(
                id,
                name,
                Labelled.find(TokenKind.class, kind).orElseThrow(),
                new TokenLimits(readOnly, Arrays.stream(scopes).map(Scope::new).toList(), defaultSpaceId, expiresAt),
                bootstrap,
                createdAt,
                madeBy);
    }
}
