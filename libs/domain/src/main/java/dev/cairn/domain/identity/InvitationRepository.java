package dev.cairn.domain.identity;

import dev.cairn.core.text.Digests;
import dev.cairn.core.text.Times;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Stores invitations. Every method needs a transaction. */
@Singleton
class InvitationRepository implements PanacheRepository<InvitationEntity> {

    /** Stores an invitation. It replaces any earlier one for the same name, and expired ones are deleted. */
    void add(InvitationEntity invitation) {
        delete("name = ?1 or expiresAt <= ?2", invitation.name, Times.now());
        persistAndFlush(invitation);
    }

    /** Finds the unexpired invitation that has this code. */
    Optional<InvitationEntity> withCode(String code) {
        return find("hash = ?1 and expiresAt > ?2", Digests.of(code), Times.now())
                .firstResultOptional();
    }

    List<InvitationEntity> open() {
        return list("expiresAt > ?1 order by id", Times.now());
    }

    /** Deletes the invitation for a name, and returns its id. */
    Optional<Long> withdraw(String name) {
        return find("name", name)
                .firstResultOptional()
                .map(invitation -> invitation.id)
                .filter(id -> delete("id", id) > 0);
    }
}
