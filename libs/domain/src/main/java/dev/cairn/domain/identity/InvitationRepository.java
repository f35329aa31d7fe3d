package dev.cairn.domain.identity;

import dev.cairn.core.text.Digests;
import dev.cairn.core.text.Times;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The codes that each make one user. They are stored only as hashes. Every method needs a transaction. */
@Singleton
class InvitationRepository implements PanacheRepository<InvitationEntity> {
    private final Database database;

    InvitationRepository(Database database) {
        this.database = database;
    }

    /** An earlier code for the same name stops working. */
    void add(InvitationEntity invitation) {
        delete("name = ?1 or expiresAt <= ?2", invitation.name, Times.now());
        persistAndFlush(invitation);
    }

    /** Finds the invitation with this code, unless a user of its name exists already. */
    Optional<InvitationEntity> withCode(String code) {
        return find("hash = ?1 and expiresAt > ?2", Digests.of(code), Times.now())
                .firstResultOptional();
    }

    /** The name of the invitation's space, if whoever made it is still an admin there. */
    Optional<String> spaceOf(InvitationEntity invitation) {
        return database.query(
                sql -> sql.select("""
                        select s.name from invitations i join spaces s on s.id = i.space_id
                        join memberships m on m.space_id = s.id and m.user_id = i.invited_by and m.role = 'admin'
                        where i.id = ?
                        """, invitation.id).mapTo(String.class).findOne());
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
