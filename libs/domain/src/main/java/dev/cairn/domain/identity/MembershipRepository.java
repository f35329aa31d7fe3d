package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;

/**
 * Stores who is a member of each space. Changes need {@link UserRepository#lock}. Reads return plain records, because
 * Hibernate could return a stale entity that it cached before the lock was taken.
 */
@Singleton
class MembershipRepository implements PanacheRepositoryBase<MembershipEntity, MembershipId> {
    private final Database database;

    MembershipRepository(Database database) {
        this.database = database;
    }

    public record Member(long userId, String name, SpaceRole role) {}

    /** Lists a space's members, with the highest role first and then the oldest account. */
    List<Member> members(long spaceId) {
        return getEntityManager().createQuery("""
                        select u.id, u.name, m.role from MembershipEntity m join UserEntity u on u.id = m.id.userId
                        where m.id.spaceId = ?1 order by u.id
                        """, Member.class).setParameter(1, spaceId).getResultList().stream()
                .sorted(Comparator.comparing(Member::role).reversed())
                .toList();
    }

    List<Long> adminIds(long spaceId) {
        return members(spaceId).stream()
                .filter(member -> member.role() == SpaceRole.ADMIN)
                .map(Member::userId)
                .toList();
    }

    /**
     * Adds a member or changes their role. If an existing member gets a role below admin, their webhooks in the space
     * are deleted, because only admins may have webhooks.
     */
    void setRole(long spaceId, long userId, SpaceRole role) {
        MembershipId id = new MembershipId(spaceId, userId);
        if (update("role = ?1 where id = ?2", role, id) == 0) {
            persistAndFlush(new MembershipEntity(id, role));
        } else if (role != SpaceRole.ADMIN) {
            deleteWebhooks(spaceId, userId);
        }
    }

    /** Removes a member, with their webhooks and working memories in the space. Their other writes stay with the team. */
    void remove(long spaceId, long userId) {
        delete("id = ?1", new MembershipId(spaceId, userId));
        deleteWebhooks(spaceId, userId);
        database.update("delete from working_memories where space_id = ? and user_id = ?", spaceId, userId);
    }

    private void deleteWebhooks(long spaceId, long userId) {
        database.update("delete from webhooks where space_id = ? and owner_id = ?", spaceId, userId);
    }
}
