package dev.cairn.store.identity;

import dev.cairn.core.identity.SpaceRole;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The team spaces and their members. Changes need {@link Users#lock}. */
@Singleton
public class TeamSpaces {
    private final Database database;

    TeamSpaces(Database database) {
        this.database = database;
    }

    public record Member(long userId, String name, SpaceRole role) {}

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
}
