package dev.cairn.store.identity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "tokens")
class TokenRow {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    long userId;
    String name;
    String kind;
    byte[] hash;
    boolean bootstrap;
    Instant createdAt;

    @Nullable
    Instant revokedAt;

    TokenRow() {}

    TokenRow(long userId, String name, String kind, byte[] hash) {
        this.userId = userId;
        this.name = name;
        this.kind = kind;
        this.hash = hash;
        this.createdAt = Instant.now();
    }
}
