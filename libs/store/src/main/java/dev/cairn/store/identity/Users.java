package dev.cairn.store.identity;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The users, each with their personal space. Every method needs a transaction. */
@Singleton
public class Users {
    private final Rows rows;
    private final Database database;

    Users(Rows rows, Database database) {
        this.rows = rows;
        this.database = database;
    }

    @Singleton
    static class Rows implements PanacheRepository<UserRow> {}

    /** Keeps others from adding users until the transaction ends. */
    public void lock() {
        database.execute(sql -> sql.execute("select pg_advisory_xact_lock(hashtext('cairn.users'))"));
    }

    public Optional<Long> firstAdmin() {
        return rows.find("admin = true order by id").firstResultOptional().map(user -> user.id);
    }

    public long create(String name, boolean admin) {
        lock();
        if (rows.count("name", name) > 0) {
            throw CairnException.conflict("user_exists", "A user has this name already; choose another.");
        }
        UserRow user = new UserRow(name, admin);
        rows.persistAndFlush(user);
        database.execute(sql -> sql.execute("""
                with space as (insert into spaces (kind, name, owner_id) values ('personal', 'personal', ?) returning *)
                insert into memberships (user_id, space_id, role) select owner_id, id, 'admin' from space
                """, user.id));
        return user.id;
    }
}
