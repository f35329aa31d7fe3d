package dev.cairn.domain.identity;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.util.List;

/** Creates and finds spaces. Changes need {@link UserRepository#lock}. */
@Singleton
class SpaceRepository implements PanacheRepository<SpaceEntity> {
    private final MembershipRepository memberships;

    SpaceRepository(MembershipRepository memberships) {
        this.memberships = memberships;
    }

    void createPersonal(long userId) {
        create(new SpaceEntity("personal", Space.PERSONAL, userId), userId);
    }

    /** Creates a team space with the user as its admin, and returns its id. */
    long createTeam(String name, long adminId) {
        return create(new SpaceEntity("team", name, null), adminId);
    }

    boolean teamExists(String name) {
        return count("kind = 'team' and name = ?1", name) > 0;
    }

    /** Lists the ids of the team spaces that the user is a member of. */
    List<Long> teamsOf(long userId) {
        return list(
                        "kind = 'team' and id in (select m.id.spaceId from MembershipEntity m where m.id.userId = ?1) order by id",
                        userId)
                .stream()
                .map(space -> space.id)
                .toList();
    }

    private long create(SpaceEntity space, long adminId) {
        persistAndFlush(space);
        memberships.setRole(space.id, adminId, SpaceRole.ADMIN);
        return space.id;
    }
}
