package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Digests;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.formats.settings.SavedLogin;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The codes that each make one user. They are stored only as hashes. */
@Singleton
public class InvitationRepository {
    private static final String OPEN = """
            select i.*, u.name as inviter from invitations i join users u on u.id = i.invited_by
            where i.expires_at > now()
            """;

    private final Database database;

    InvitationRepository(Database database) {
        this.database = database;
    }

    /** {@code role} is the one that the newcomer gets in the space, if there is one. */
    public record Invitation(
            long id,
            String name,
            long inviterId,
            String inviter,
            @Nullable Long spaceId,
            SpaceRole role,
            Instant expiresAt) {}

    public record Issued(long id, String code) {}

    /** An earlier code for the same name stops working. */
    public Issued add(String name, Caller inviter, @Nullable Long spaceId, SpaceRole role, Instant expiresAt) {
        String code = SavedLogin.CODE_PREFIX + RandomSecret.next();
        return database.query(sql -> {
            sql.execute("delete from invitations where name = ? or expires_at <= now()", name);
            long id = sql.select(
                            """
                    insert into invitations (name, hash, invited_by, token_id, space_id, role, expires_at)
                            values (?, ?, ?, ?, cast(? as bigint), ?, ?) returning id
                    """, name, Digests.of(code), inviter.userId(), inviter.tokenId(), spaceId, role, expiresAt)
                    .mapTo(Long.class)
                    .one();
            return new Issued(id, code);
        });
    }

    /** A code stops being good when a user of its name is made. */
    public Optional<Invitation> withCode(String code) {
        return database.query(sql -> sql.createQuery(OPEN + "and i.hash = :hash")
                .bind("hash", Digests.of(code))
                .map(InvitationRepository::invitation)
                .findOne());
    }

    public List<Invitation> open() {
        return database.query(sql -> sql.select(OPEN + "order by i.id")
                .map(InvitationRepository::invitation)
                .list());
    }

    /** The id that it had. */
    public Optional<Long> withdraw(String name) {
        return database.query(sql -> sql.select("delete from invitations where name = ? returning id", name)
                .mapTo(Long.class)
                .findOne());
    }

    private static Invitation invitation(ResultSet row, StatementContext context) throws SQLException {
        return new Invitation(
                row.getLong("id"),
                row.getString("name"),
                row.getLong("invited_by"),
                row.getString("inviter"),
                row.getObject("space_id", Long.class),
                SqlTypes.labelled(row, "role", SpaceRole.class),
                SqlTypes.instant(row, "expires_at"));
    }
}
