package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the memberships that users have not accepted yet. Changes need {@link UserRepository#lock}. */
@Singleton
class MembershipOfferRepository implements PanacheRepositoryBase<MembershipOfferEntity, MembershipId> {
    /** An offer with the names of its space, its user and the admin who made it, unless that admin was deleted. */
    public record Offer(
            long spaceId,
            String space,
            long userId,
            String user,
            SpaceRole role,
            @Nullable String addedBy) {}

    /** Makes an offer, or changes the role in an existing one. */
    void offer(long spaceId, long userId, SpaceRole role, long addedBy) {
        MembershipId id = new MembershipId(spaceId, userId);
        if (update("role = ?1 where id = ?2", role, id) == 0) {
            persistAndFlush(new MembershipOfferEntity(id, role, addedBy));
        }
    }

    List<Offer> toUser(long userId) {
        return offers("u.id", userId);
    }

    List<Offer> inSpace(long spaceId) {
        return offers("s.id", spaceId);
    }

    void remove(Offer offer) {
        delete("id = ?1", new MembershipId(offer.spaceId(), offer.userId()));
    }

    private List<Offer> offers(String field, long id) {
        return getEntityManager()
                .createQuery("""
                        select s.id, s.name, u.id, u.name, o.role, a.name from MembershipOfferEntity o
                        join SpaceEntity s on s.id = o.id.spaceId join UserEntity u on u.id = o.id.userId
                        left join UserEntity a on a.id = o.addedBy
                        where %s = ?1 order by s.id, u.id
                        """.formatted(field), Offer.class)
                .setParameter(1, id)
                .getResultList();
    }
}
