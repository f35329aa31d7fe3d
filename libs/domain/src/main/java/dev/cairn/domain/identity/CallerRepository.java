package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.TokenKind;
import dev.cairn.core.identity.TokenLimits;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Digests;
import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Authenticates a request: reads a valid token with its user and the user's spaces, in one query. */
@Singleton
class CallerRepository {
    private static final String VALID = " t.revoked_at is null and coalesce(t.expires_at, 'infinity') > now() ";
    private static final String SELECT = """
            select t.id as token_id, t.kind, t.read_only, t.scopes, t.default_space_id, t.expires_at,
                   u.id as user_id, u.name as user_name, u.admin, s.id as space_id, s.name as space_name, m.role
            from tokens t
            join users u on u.id = t.user_id
            join memberships m on m.user_id = u.id
            join spaces s on s.id = m.space_id
            where %s and %s
            order by s.kind <> 'personal', s.id
            """;
    private static final String BY_HASH = SELECT.formatted("t.hash = :token", VALID);
    private static final String BY_ID = SELECT.formatted("t.id = :token", VALID);
    private static final String BY_ACCOUNT =
            SELECT.formatted("t.id = (select token_id from identities where hash = :token)", VALID);

    private final Database database;

    CallerRepository(Database database) {
        this.database = database;
    }

    Optional<Caller> findBySecret(String secret) {
        return find(BY_HASH, Digests.of(secret));
    }

    Optional<Caller> ofToken(long tokenId) {
        return find(BY_ID, tokenId);
    }

    Optional<Caller> ofAccount(OidcIdentityRepository.Account account) {
        return find(BY_ACCOUNT, account.hash());
    }

    Set<Long> validAmong(Collection<Long> tokenIds) {
        return database.query(sql -> sql.createQuery("select id from tokens t where id = any(:ids) and" + VALID)
                .bindArray("ids", Long.class, tokenIds)
                .mapTo(Long.class)
                .set());
    }

    private Optional<Caller> find(String query, Object token) {
        List<Caller> bySpace = database.list(new DirectQuery(query).bind("token", token), CallerRepository::inOneSpace);
        List<Space> spaces =
                bySpace.stream().flatMap(caller -> caller.spaces().stream()).toList();
        return bySpace.stream()
                .findFirst()
                .map(first -> new Caller(
                        first.userId(),
                        first.userName(),
                        first.admin(),
                        first.tokenId(),
                        first.kind(),
                        first.limits(),
                        spaces));
    }

    private static Caller inOneSpace(ResultSet row) throws SQLException {
        return new Caller(
                row.getLong("user_id"),
                row.getString("user_name"),
                row.getBoolean("admin"),
                row.getLong("token_id"),
                SqlTypes.labelled(row, "kind", TokenKind.class),
                limits(row),
                List.of(new Space(
                        row.getLong("space_id"),
                        row.getString("space_name"),
                        SqlTypes.labelled(row, "role", SpaceRole.class))));
    }

    private static TokenLimits limits(ResultSet row) throws SQLException {
        return new TokenLimits(
                row.getBoolean("read_only"),
                SqlTypes.strings(row, "scopes").stream().map(Scope::new).toList(),
                row.getObject("default_space_id", Long.class),
                SqlTypes.optionalInstant(row, "expires_at"));
    }
}
