package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Digests;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An invitation to create an account under a given name. Only the hash of its one-time code is stored. */
@Entity
@Table(name = "invitations")
class InvitationEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    String name;
    byte[] hash;
    long invitedBy;

    /** The token that created the invitation. Null if Cairn 0.1.0, which did not record it, stored the row. */
    @Nullable
    Long tokenId;

    /** The team space that the newcomer joins with {@code role}, if any. */
    @Nullable
    Long spaceId;

    SpaceRole role;

    Instant expiresAt;

    InvitationEntity() {}

    InvitationEntity(
            String name, String code, Caller inviter, @Nullable Long spaceId, SpaceRole role, Instant expiresAt) {
        this.name = name;
        this.hash = Digests.of(code);
        this.invitedBy = inviter.userId();
        this.tokenId = inviter.tokenId();
        this.spaceId = spaceId;
        this.role = role;
        this.expiresAt = expiresAt;
    }
}
