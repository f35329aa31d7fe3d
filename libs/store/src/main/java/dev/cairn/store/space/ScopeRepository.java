package dev.cairn.store.space;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The scopes that each space has. */
@Singleton
public class ScopeRepository {
    private static final String SELECT =
            "select id as shelf_id, space_id, scope from shelves where" + VisibilitySql.scopeRefs("shelves");

    private final Database database;

    ScopeRepository(Database database) {
        this.database = database;
    }

    /** The scope for a write, made on first use. */
    public ScopeRef open(long spaceId, Scope scope) {
        return find(spaceId, scope).orElseGet(() -> {
            database.execute(sql -> sql.execute(
                    "insert into shelves (space_id, scope) values (?, ?) on conflict do nothing", spaceId, scope));
            return find(spaceId, scope).orElseThrow();
        });
    }

    public Optional<ScopeRef> find(long spaceId, Scope scope) {
        return exactly(Visibility.ofSpace(spaceId), scope).stream().findFirst();
    }

    /** That scope alone, in each visible space. */
    public List<ScopeRef> exactly(Visibility visibility, Scope scope) {
        return readable(visibility, scope).stream()
                .filter(scopeRef -> scopeRef.scope().equals(scope))
                .toList();
    }

    /** What a read of the scope sees: the scope and {@code global}. Null stands for every scope. */
    public List<ScopeRef> readable(Visibility visibility, @Nullable Scope scope) {
        return database.query(sql -> sql.createQuery(
                        SELECT + "and (cast(:scope as text) is null or scope in (:scope, 'global')) order by id")
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .map((row, context) -> SqlTypes.scopeRef(row))
                .list());
    }

    /** Serialises changes to the scope's memories until the transaction ends. Reads and the archive do not wait. */
    public void lock(ScopeRef scopeRef) {
        database.execute(sql -> sql.execute("select from shelves where id = ? for no key update", scopeRef));
    }
    /** The scopes that have been written to, by name. */
    public List<Scope> scopes(Visibility visibility) {
        return readable(visibility, null).stream()
                .map(ScopeRef::scope)
                .distinct()
                .sorted(Comparator.comparing(Scope::name))
                .toList();
    }
}
