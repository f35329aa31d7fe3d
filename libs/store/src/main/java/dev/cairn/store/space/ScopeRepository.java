package dev.cairn.store.space;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** Stores, finds and locks the scopes of each space. */
@Singleton
public class ScopeRepository {
    private static final String SELECT =
            "select id, space_id, scope from shelves where" + VisibilitySql.scopeRefs("shelves");

    private static final String HOLDS_ROWS = Stream.of(
                    "memories", "items", "working_memories", "confirmations", "experiences", "projects")
            .map("exists (select from %s where shelf_id = h.id)"::formatted)
            .collect(Collectors.joining(" or "));

    private final Database database;

    ScopeRepository(Database database) {
        this.database = database;
    }

    /** Returns the scope to write to, and creates it on first use. */
    public ScopeRef open(long spaceId, Scope scope) {
        return open(spaceId, scope, null);
    }

    /**
     * Works like {@link #open}, for an import. If the scope is new, it is recorded as one whose name may have lost its
     * symbols, so that {@code repo:c++} can find data imported as {@code repo:c}. See {@link #storedAs}.
     */
    public ScopeRef openImported(long spaceId, Scope scope) {
        return open(spaceId, scope, "");
    }

    /** Finds or creates the scope, and locks it against erasure until the transaction ends. */
    private ScopeRef open(long spaceId, Scope scope, @Nullable String spelling) {
        Supplier<Optional<ScopeRef>> findLocked = () -> database.find(
                        Long.class,
                        "select id from shelves where space_id = ? and scope = ? for key share",
                        spaceId,
                        scope)
                .map(id -> new ScopeRef(id, spaceId, scope));
        return findLocked.get().orElseGet(() -> {
            database.update(
                    "insert into shelves (space_id, scope, spelling) values (?, ?, ?) on conflict do nothing",
                    spaceId,
                    scope,
                    spelling);
            return findLocked.get().orElseThrow();
        });
    }

    /**
     * Returns the name that a scope's data is stored under. Version 0.1.0 dropped symbols from names, so an old
     * {@code repo:c} may hold the data of {@code repo:c++} or {@code repo:c#}. At first each of those names reads the
     * old scope. The first name that is used for a write keeps it, and the others then stand for separate scopes.
     */
    public Scope storedAs(Visibility visibility, Scope scope, boolean writing) {
        Scope plain = scope.withoutSymbols();
        if (plain.equals(scope) || visibility.scopes().contains(scope)) {
            return scope;
        }
        if (visibility.scopes().contains(plain)) {
            return plain;
        }
        boolean kept = database.query(sql -> sql.createQuery("""
                        with known as (
                            select * from shelves where space_id = any(:spaces) and scope in (:scope, :plain)
                        ), free as (
                            select id from known where spelling = '' and scope = :plain
                              and not exists (select from known where scope = :scope or spelling <> '')
                        ), taken as (
                            update shelves set spelling = :scope
                            where :writing and spelling in ('', :scope) and id in (select id from free) returning id)
                        select exists (select from known where spelling = :scope) or exists (select from taken)
                            or not :writing and exists (select from free)
                        """)
                .bind("spaces", visibility.ignoringScopes())
                .bind("scope", scope)
                .bind("plain", plain)
                .bind("writing", writing && visibility.scopes().isEmpty())
                .mapTo(Boolean.class)
                .one());
        return kept ? plain : scope;
    }

    public Optional<ScopeRef> find(long spaceId, Scope scope) {
        return exactly(Visibility.ofSpace(spaceId), scope).stream().findFirst();
    }

    /** Finds this scope in each visible space, without {@code global}. */
    public List<ScopeRef> exactly(Visibility visibility, Scope scope) {
        return readable(visibility, scope).stream()
                .filter(scopeRef -> scopeRef.scope().equals(scope))
                .toList();
    }

    /**
     * Finds the scopes that a read of this scope covers: the scope itself and {@code global}. Null means every scope.
     */
    public List<ScopeRef> readable(Visibility visibility, @Nullable Scope scope) {
        return database.query(sql -> sql.createQuery(
                        SELECT + (scope == null ? "" : "and scope in (:scope, 'global')") + " order by id")
                .bind("visibility", visibility)
                .bind("scope", scope)
                .mapTo(ScopeRef.class)
                .list());
    }

    /**
     * Locks the scope until the transaction ends, so that its memories are changed by one transaction at a time. The
     * lock blocks neither reads nor the storing of turns.
     */
    public void lock(ScopeRef scopeRef) {
        database.update("select from shelves where id = ? for no key update", scopeRef);
    }
    /** Locks several scopes, always in the same order, so that two transactions cannot wait for each other. */
    public void lock(Stream<ScopeRef> several) {
        several.distinct().sorted(Comparator.comparingLong(ScopeRef::id)).forEach(this::lock);
    }

    /** Lists the scopes that have been written to, sorted by name. */
    public List<Scope> scopes(Visibility visibility) {
        return readable(visibility, null).stream()
                .map(ScopeRef::scope)
                .distinct()
                .sorted(Comparator.comparing(Scope::name))
                .toList();
    }

    /** Lists the non-empty scopes whose names begin with the prefix, newest first. */
    public Page<ScopeSummary> page(Visibility visibility, String prefix, PageRequest page) {
        record Row(long id, @Nested ScopeSummary summary) {}
        List<Row> rows = database.query(sql -> sql.createQuery("""
                        select h.id, h.scope, (select name from spaces where id = h.space_id) as space, m.memories, said.sessions, said.turns
                        from (select * from shelves h where %s and starts_with(scope, :prefix) and id < :before
                              order by id desc offset 0) h,
                             lateral (select count(*) as memories from memories
                                      where shelf_id = h.id and status = 'active' and not derived) m,
                             lateral (select count(distinct s.id) as sessions, count(*) as turns
                                      from sessions s join turns t on t.session_id = s.id
                                      where s.shelf_id = h.id and not t.purged) said
                        where said.turns > 0 or %s
                        order by h.id desc limit :limit
                        """.formatted(VisibilitySql.scopeRefs("h"), HOLDS_ROWS))
                .bind("visibility", visibility)
                .bind("prefix", prefix)
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Row.class)
                .list());
        return Page.of(rows, page.limit(), Row::id)
                .map(found -> found.stream().map(Row::summary).toList());
    }
}
