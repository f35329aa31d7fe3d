package dev.cairn.store.space;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.Visible;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The scopes that each space has. */
@Singleton
public class Shelves {
    private static final String SELECT =
            "select id as shelf_id, space_id, scope from shelves where" + Visible.shelves("shelves");

    private final Database database;

    Shelves(Database database) {
        this.database = database;
    }

    /** The shelf for a write, made on first use. */
    public Shelf open(long spaceId, Scope scope) {
        return find(spaceId, scope).orElseGet(() -> {
            database.execute(sql -> sql.execute(
                    "insert into shelves (space_id, scope) values (?, ?) on conflict do nothing", spaceId, scope));
            return find(spaceId, scope).orElseThrow();
        });
    }

    public Optional<Shelf> find(long spaceId, Scope scope) {
        return exactly(Visibility.ofSpace(spaceId), scope).stream().findFirst();
    }

    /** That scope alone, in each visible space. */
    public List<Shelf> exactly(Visibility visibility, Scope scope) {
        return readable(visibility, scope).stream()
                .filter(shelf -> shelf.scope().equals(scope))
                .toList();
    }

    /** What a read of the scope sees: the scope and {@code global}. Null stands for every scope. */
    public List<Shelf> readable(Visibility visibility, @Nullable Scope scope) {
        return database.query(sql -> sql.createQuery(
                        SELECT + "and (cast(:scope as text) is null or scope in (:scope, 'global')) order by id")
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .map((row, context) -> SqlTypes.shelf(row))
                .list());
    }

    /** Serialises changes to the shelf's memories until the transaction ends. Reads and the archive do not wait. */
    public void lock(Shelf shelf) {
        database.execute(sql -> sql.execute("select from shelves where id = ? for no key update", shelf));
    }
    /** The scopes that have been written to, by name. */
    public List<Scope> scopes(Visibility visibility) {
        return readable(visibility, null).stream()
                .map(Shelf::scope)
                .distinct()
                .sorted(Comparator.comparing(Scope::name))
                .toList();
    }
}
