package dev.cairn.store.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.text.Labelled;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tokens, stored only as hashes. Every method but {@link #holder} needs a transaction. */
@Singleton
public class Tokens {
    private final Rows rows;
    private final Database database;

    Tokens(Rows rows, Database database) {
        this.rows = rows;
        this.database = database;
    }

    @Singleton
    static class Rows implements PanacheRepository<TokenRow> {}

    /** A token as its owner sees it in a list. */
    public record Token(long id, String name, TokenKind kind, Instant createdAt) {}

    /** Read afresh for each request, in one query, so that a revoked token or a lost role stops working at once. */
    public Optional<Caller> holder(String secret) {
        return Optional.ofNullable(database.query(sql -> sql.createQuery("""
                        select t.id as token_id, t.kind, u.id as user_id, u.name as user_name, u.admin,
                               s.id as space_id, s.name as space_name, m.role
                        from tokens t
                        join users u on u.id = t.user_id
                        join memberships m on m.user_id = u.id
                        join spaces s on s.id = m.space_id
                        where t.hash = :hash and t.revoked_at is null
                        order by s.id
                        """)
                .bind("hash", hash(secret))
                .scanResultSet((results, context) -> caller(results.get()))));
    }

    public long create(long userId, String name, TokenKind kind, String secret) {
        TokenRow token = new TokenRow(userId, name, kind.label(), hash(secret));
        rows.persist(token);
        return token.id;
    }

    /** Makes the secret the one bootstrap token, in place of any earlier one. */
    public void setBootstrap(long userId, String name, String secret) {
        TokenRow token = rows.find("bootstrap = true")
                .firstResultOptional()
                .orElseGet(() -> new TokenRow(userId, name, TokenKind.PERSON.label(), hash(secret)));
        token.hash = hash(secret);
        token.bootstrap = true;
        rows.persist(token);
    }

    public List<Token> of(long userId) {
        return rows.list("userId = ?1 and revokedAt is null order by id", userId).stream()
                .map(row -> new Token(
                        row.id,
                        row.name,
                        Labelled.find(TokenKind.class, row.kind).orElseThrow(),
                        row.createdAt))
                .toList();
    }

    /** False if the user has no such token. The bootstrap token changes only with its setting. */
    public boolean revoke(long userId, long tokenId) {
        return rows.update(
                        "revokedAt = ?1 where id = ?2 and userId = ?3 and bootstrap = false and revokedAt is null",
                        Instant.now(),
                        tokenId,
                        userId)
                > 0;
    }

    private static @Nullable Caller caller(ResultSet row) throws SQLException {
        List<Space> spaces = new ArrayList<>();
        while (row.next()) {
            spaces.add(new Space(
                    row.getLong("space_id"),
                    row.getString("space_name"),
                    SqlTypes.labelled(row, "role", SpaceRole.class)));
            if (row.isLast()) {
                TokenKind kind = SqlTypes.labelled(row, "kind", TokenKind.class);
                // An agent that works for an admin is not an admin.
                boolean admin = row.getBoolean("admin") && kind == TokenKind.PERSON;
                return new Caller(
                        row.getLong("user_id"),
                        row.getString("user_name"),
                        admin,
                        row.getLong("token_id"),
                        kind,
                        spaces);
            }
        }
        return null;
    }

    private static byte[] hash(String secret) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(secret.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
