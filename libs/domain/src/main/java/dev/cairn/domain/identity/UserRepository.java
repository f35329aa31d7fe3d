package dev.cairn.domain.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Names;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** The users, each with their personal space. Every method needs a transaction. */
@Singleton
public class UserRepository {
    private final Rows rows;
    private final Database database;

    UserRepository(Rows rows, Database database) {
        this.rows = rows;
        this.database = database;
    }

    @Singleton
    static class Rows implements PanacheRepository<UserEntity> {}

    public record User(long id, String name, boolean admin, Instant createdAt) {}

    /** Keeps others from changing users, spaces and memberships until the transaction ends. */
    public void lock() {
        database.execute(sql -> sql.execute("select pg_advisory_xact_lock(hashtext('cairn.users'))"));
    }

    /** The owner of CAIRN_ADMIN_TOKEN. */
    public Optional<Long> firstAdmin() {
        return rows.find("admin = true order by id").firstResultOptional().map(user -> user.id);
    }

    public Optional<User> named(String name) {
        return rows.find("name", name).firstResultOptional().map(UserEntity::user);
    }

    public User require(String name) {
        return named(Names.fold(name))
                .orElseThrow(() -> CairnException.notFound(
                        "user_not_found",
                        "There is no such user. One who was invited exists once they have logged in."));
    }

    /** Oldest first. */
    public Page<User> list(PageRequest page) {
        return Page.of(
                rows.find("id > ?1 order by id", page.after()).range(0, page.limit()).list().stream()
                        .map(UserEntity::user)
                        .toList(),
                page.limit(),
                User::id);
    }

    public void requireFree(String name) {
        if (named(name).isPresent()) {
            throw CairnException.conflict("user_exists", "A user has this name already; choose another.");
        }
    }

    public long create(String name, boolean admin) {
        lock();
        requireFree(name);
        UserEntity user = new UserEntity(name, admin);
        rows.persistAndFlush(user);
        database.execute(sql -> sql.execute("""
                with space as (insert into spaces (kind, name, owner_id) values ('personal', 'personal', ?) returning *)
                insert into memberships (user_id, space_id, role) select owner_id, id, 'admin' from space
                """, user.id));
        database.execute(sql -> sql.execute("delete from invitations where name = ?", name));
        return user.id;
    }

    /** Whoever stops being an admin loses the invitations and the webhooks that only an admin can have. */
    public User setAdmin(User user, boolean admin) {
        rows.update("admin = ?1 where id = ?2", admin, user.id());
        if (!admin) {
            database.execute(sql -> {
                sql.execute("delete from invitations where invited_by = ?", user.id());
                sql.execute("delete from webhooks where owner_id = ?", user.id());
            });
        }
        return new User(user.id(), user.name(), admin, user.createdAt());
    }
}
