package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A user's role in a space. */
@Entity
@Table(name = "memberships")
class MembershipEntity {
    @EmbeddedId
    MembershipId id;

    SpaceRole role;

    MembershipEntity() {}

    MembershipEntity(MembershipId id, SpaceRole role) {
        this.id = id;
        this.role = role;
    }
}
