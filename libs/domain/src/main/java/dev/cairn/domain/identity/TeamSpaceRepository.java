package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The team spaces and their members. Changes need {@link UserRepository#lock}. */
@Singleton
class TeamSpaceRepository {
    private final Database database;

    TeamSpaceRepository(Database database) {
        this.database = database;
    }

    public record Member(long userId, String name, SpaceRole role) {}

    /** A membership that waits for its user to accept it. {@code addedBy} is null once that admin has been deleted. */
    public record Offer(
            long spaceId,
            String space,
            long userId,
            String user,
            SpaceRole role,
            @Nullable String addedBy) {}

    /** The new space's id; empty if the name is taken. */
    public Optional<Long> create(String name, long adminId) {
        return database.query(
                sql -> sql.select("""
                        with space as (insert into spaces (kind, name) values ('team', ?) on conflict do nothing returning id)
                        insert into memberships (user_id, space_id, role) select ?, id, 'admin' from space
                        returning space_id
                        """, name, adminId).mapTo(Long.class).findOne());
    }

    /** The ids of the team spaces that the user is in. */
    public List<Long> of(long userId) {
        return database.query(sql -> sql.select("""
                        select s.id from memberships m join spaces s on s.id = m.space_id
                        where m.user_id = ? and s.kind = 'team' order by s.id
                        """, userId).mapTo(Long.class).list());
    }

    /** The highest role first, then the oldest account. */
    public List<Member> members(long spaceId) {
        return database.query(sql -> sql.select("""
                        select u.id, u.name, m.role from memberships m join users u on u.id = m.user_id
                        where m.space_id = ? order by array_position(array['admin', 'writer', 'reader'], m.role), u.id
                        """, spaceId)
                .map((row, context) -> new Member(
                        row.getLong("id"), row.getString("name"), SqlTypes.labelled(row, "role", SpaceRole.class)))
                .list());
    }

    public void setRole(long spaceId, long userId, SpaceRole role) {
        database.execute(sql -> sql.execute("""
                insert into memberships (user_id, space_id, role) values (?, ?, ?)
                on conflict (user_id, space_id) do update set role = excluded.role
                """, userId, spaceId, role));
        if (role != SpaceRole.ADMIN) {
            database.execute(
                    sql -> sql.execute("delete from webhooks where space_id = ? and owner_id = ?", spaceId, userId));
        }
    }

    /** Makes the offer, or changes its role. */
    public void offer(long spaceId, long userId, SpaceRole role, long addedBy) {
        database.execute(sql -> sql.execute("""
                insert into membership_offers (user_id, space_id, role, added_by) values (?, ?, ?, ?)
                on conflict (user_id, space_id) do update set role = excluded.role
                """, userId, spaceId, role, addedBy));
    }

    public List<Offer> offersTo(long userId) {
        return offers("o.user_id", userId);
    }

    public List<Offer> offersOf(long spaceId) {
        return offers("o.space_id", spaceId);
    }

    public void remove(Offer offer) {
        database.execute(sql -> sql.execute(
                "delete from membership_offers where space_id = ? and user_id = ?", offer.spaceId(), offer.userId()));
    }

    private List<Offer> offers(String column, long id) {
        return database.query(sql -> sql.select("""
                        select o.space_id, s.name as space, o.user_id, u.name, o.role, a.name as added_by
                        from membership_offers o join spaces s on s.id = o.space_id join users u on u.id = o.user_id
                        left join users a on a.id = o.added_by
                        where %s = ? order by o.space_id, o.user_id
                        """.formatted(column), id)
                .map((row, context) -> new Offer(
                        row.getLong("space_id"),
                        row.getString("space"),
                        row.getLong("user_id"),
                        row.getString("name"),
                        SqlTypes.labelled(row, "role", SpaceRole.class),
                        row.getString("added_by")))
                .list());
    }
}
