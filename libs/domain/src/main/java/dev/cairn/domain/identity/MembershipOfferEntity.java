package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A membership that an admin has offered and the user has not accepted yet. */
@Entity
@Table(name = "membership_offers")
class MembershipOfferEntity {
    @EmbeddedId
    MembershipId id;

    SpaceRole role;

    /** The admin who made the offer. Null once that user has been deleted. */
    @Nullable
    Long addedBy;

    MembershipOfferEntity() {}

    MembershipOfferEntity(MembershipId id, SpaceRole role, long addedBy) {
        this.id = id;
        this.role = role;
        this.addedBy = addedBy;
    }
}
