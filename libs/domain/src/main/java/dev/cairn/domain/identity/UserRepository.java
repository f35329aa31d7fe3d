package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.AccountNames;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.identity.UserService.User;
import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/** Stores users. Every method needs a transaction, except {@link #zone}, {@link #setZone} and {@link #hasEndUsers}. */
@Singleton
class UserRepository implements PanacheRepository<UserEntity> {

    private final Database database;
    private final SpaceRepository spaces;
    private final InvitationRepository invitations;

    UserRepository(Database database, SpaceRepository spaces, InvitationRepository invitations) {
        this.invitations = invitations;
        this.spaces = spaces;

        this.database = database;
    }

    /**
     * Takes the lock that serialises all changes to users, tokens, spaces and memberships until the transaction ends.
     */
    void lock() {
        database.update("select pg_advisory_xact_lock(hashtext('cairn.users'))");
    }

    /** Returns the id of the first admin, who owns CAIRN_ADMIN_TOKEN. */
    Optional<Long> firstAdmin() {
        return find("admin = true order by id").firstResultOptional().map(user -> user.id);
    }

    Optional<User> named(String name) {
        return find("name", name).firstResultOptional().map(UserEntity::user);
    }

    User require(String name) {
        return named(AccountNames.fold(name))
                .orElseThrow(() -> CairnException.notFound(
                        "user_not_found",
                        "There is no such user. One who was invited exists once they have logged in."));
    }

    /** Lists users, oldest first. */
    Page<User> page(PageRequest page) {
        return Page.of(
                find("id > ?1 order by id", page.after()).range(0, page.limit()).list().stream()
                        .map(UserEntity::user)
                        .toList(),
                page.limit(),
                User::id);
    }

    void requireFree(String name) {
        if (named(name).isPresent()) {
            throw CairnException.conflict("user_exists", "A user has this name already; choose another.");
        }
    }

    long create(String name, boolean admin) {
        lock();
        requireFree(name);
        UserEntity user = new UserEntity(name, admin);
        persistAndFlush(user);
        spaces.createPersonal(user.id);
        invitations.delete("name", name);
        return user.id;
    }

    /**
     * Makes a user an admin or an ordinary user. A demoted user's invitations and webhooks are deleted, since only
     * admins may have them.
     */
    User setAdmin(User user, boolean admin) {
        update("admin = ?1 where id = ?2", admin, user.id());
        if (!admin) {
            invitations.delete("invitedBy", user.id());
            database.update("delete from webhooks where owner_id = ?", user.id());
        }
        return new User(user.id(), user.name(), admin, user.createdAt());
    }

    /** Deletes the user, their personal space, and the conversations that they began in any other space. */
    void remove(long userId) {
        // Raising a space's erasure counter makes its running jobs start again, so that they store nothing from the
        // conversations that are deleted here.
        database.update("""
                    update spaces set erasure_counter = erasure_counter + 1
                    where owner_id = ? or id in (select space_id from sessions where author_id = ?)
                    """, userId, userId);
        spaces.delete("ownerId", userId);
        database.update("delete from sessions where author_id = ?", userId);
        delete("id", userId);
    }

    /** Returns the user's last known time zone, which is UTC until a client has sent one. */
    ZoneId zone(long userId) {
        return database
                .list(
                        new DirectQuery("select timezone from users where id = :id").bind("id", userId),
                        row -> ZoneId.of(row.getString(1)))
                .stream()
                .findFirst()
                .orElse(ZoneOffset.UTC);
    }

    void setZone(long userId, ZoneId zone) {
        database.update(
                "update users set timezone = ? where id = ? and timezone <> ?", zone.getId(), userId, zone.getId());
    }

    /** Whether any of the user's spaces has a {@code user:} scope, which holds data on an application's end user. */
    boolean hasEndUsers(long userId) {
        return database.one(Boolean.class, """
                select exists (select from memberships m join shelves h on h.space_id = m.space_id
                               where m.user_id = ? and starts_with(h.scope, ?))
                """, userId, Scope.USER);
    }
}
