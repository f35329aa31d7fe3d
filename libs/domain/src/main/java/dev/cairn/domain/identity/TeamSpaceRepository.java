package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.json.Json;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The team spaces and their members. Changes need {@link UserRepository#lock}. */
@Singleton
class TeamSpaceRepository {
    private final Database database;

    TeamSpaceRepository(Database database) {
        this.database = database;
    }

    record Member(long userId, String name, SpaceRole role) {}

    /** A membership that waits for its user to accept it. {@code addedBy} is null once that admin has been deleted. */
    record Offer(
            long spaceId,
            String space,
            long userId,
            String user,
            SpaceRole role,
            @Nullable String addedBy) {}

    /** The new space's id; empty if the name is taken. */
    Optional<Long> create(String name, long adminId) {
        return database.find(Long.class, """
                        with space as (insert into spaces (kind, name) values ('team', ?) on conflict do nothing returning id)
                        insert into memberships (user_id, space_id, role) select ?, id, 'admin' from space
                        returning space_id
                        """, name, adminId);
    }

    /** The ids of the team spaces that the user is in. */
    List<Long> of(long userId) {
        return database.list(Long.class, """
                        select s.id from memberships m join spaces s on s.id = m.space_id
                        where m.user_id = ? and s.kind = 'team' order by s.id
                        """, userId);
    }

    /** The highest role first, then the oldest account. */
    List<Member> members(long spaceId) {
        return database.list(Member.class, """
                        select u.id as user_id, u.name, m.role from memberships m join users u on u.id = m.user_id
                        where m.space_id = ? order by array_position(array['admin', 'writer', 'reader'], m.role), u.id
                        """, spaceId);
    }

    void setRole(long spaceId, long userId, SpaceRole role) {
        database.update("""
                insert into memberships (user_id, space_id, role) values (?, ?, ?)
                on conflict (user_id, space_id) do update set role = excluded.role
                """, userId, spaceId, role);
        if (role != SpaceRole.ADMIN) {
            database.update("delete from webhooks where space_id = ? and owner_id = ?", spaceId, userId);
        }
    }

    /** Makes the offer, or changes its role. */
    void offer(long spaceId, long userId, SpaceRole role, long addedBy) {
        database.update("""
                insert into membership_offers (user_id, space_id, role, added_by) values (?, ?, ?, ?)
                on conflict (user_id, space_id) do update set role = excluded.role
                """, userId, spaceId, role, addedBy);
    }

    List<Offer> offersTo(long userId) {
        return offers("o.user_id", userId);
    }

    List<Offer> offersOf(long spaceId) {
        return offers("o.space_id", spaceId);
    }

    void remove(Offer offer) {
        database.update(
                "delete from membership_offers where space_id = ? and user_id = ?", offer.spaceId(), offer.userId());
    }

    private List<Offer> offers(String column, long id) {
        return database.list(Offer.class, """
                        select o.space_id, s.name as space, o.user_id, u.name as user, o.role, a.name as added_by
                        from membership_offers o join spaces s on s.id = o.space_id join users u on u.id = o.user_id
                        left join users a on a.id = o.added_by
                        where %s = ? order by o.space_id, o.user_id
                        """.formatted(column), id);
    }

    /**
     * Removes a member. What they wrote stays with the team; their private data in the space and their webhooks are
     * deleted.
     */
    void removeMember(long spaceId, long userId) {
        database.execute(sql -> {
            sql.execute("delete from memberships where space_id = ? and user_id = ?", spaceId, userId);
            sql.execute("delete from webhooks where space_id = ? and owner_id = ?", spaceId, userId);
            sql.execute("delete from working_memories where space_id = ? and user_id = ?", spaceId, userId);
            eraseReplies(sql, "?", userId);
        });
    }

    void removeSpace(long spaceId) {
        database.execute(sql -> {
            eraseReplies(sql, "select user_id from memberships where space_id = ?", spaceId);
            sql.execute("delete from spaces where id = ?", spaceId);
        });
    }

    /**
     * Clears these users' stored idempotent replies, since any may quote the space. The keys stay, so a retry still has
     * no second effect.
     */
    private static void eraseReplies(Handle sql, String users, long id) {
        sql.execute(
                "update idempotency_keys set reply = ? where jsonb_typeof(reply) = 'object' and user_id in (" + users
                        + ")",
                Json.tree(IdempotencyService.ERASED_REPLY),
                id);
    }
}
