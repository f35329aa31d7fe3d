package dev.cairn.store.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import jakarta.inject.Singleton;
import java.util.List;

/** Records how often each memory was returned, and each scope's latest queries. */
@Singleton
public class UsageRepository {
    /**
     * This many queries are kept for each scope. Evolve, which proposes improvements to a scope's memories, runs them
     * again to check its proposals, and this is a large enough sample.
     */
    private static final int QUERIES_KEPT = 200;

    /**
     * A query to be stored.
     *
     * @param erasures the space's erasure counter at the time of the search. If it has changed since, the query is not
     *     stored, because it may hold words that were erased.
     */
    public record RecordedQuery(ScopeRef scopeRef, long erasures, Redacted query) {}

    /** A query, with the scope that it is asked in. */
    public record ScopedQuery(Scope scope, String text) {}

    private final Database database;
    private final ArchiveCipher cipher;

    UsageRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    /** Counts one use for each time that an id is in the list. */
    public void addUses(List<MemoryId> ids) {
        if (ids.isEmpty()) {
            return;
        }
        database.update("""
                        insert into memory_uses as u
                        select given.id, count(*), now() from unnest(?) given (id)
                        where exists (select from memories where id = given.id) group by 1 order by 1
                        on conflict (memory_id) do update set uses = u.uses + excluded.uses, last_used_at = now()
                        """, ids.stream().mapToLong(MemoryId::value).toArray());
    }

    public void addQueries(List<RecordedQuery> queries) {
        long[] scopeRefs =
                queries.stream().mapToLong(asked -> asked.scopeRef().id()).toArray();
        database.execute(sql -> sql.createUpdate("""
                        insert into recent_queries (space_id, shelf_id, query)
                        select s.id, h.id, given.query
                        from unnest(:shelves, :erasures, :queries) with ordinality given (shelf_id, erasures, query, n)
                        join shelves h on h.id = given.shelf_id
                        join spaces s on s.id = h.space_id and s.erasure_counter = given.erasures
                        order by n for share of s;
                        delete from recent_queries where id = any (array(
                            select old.id from (select distinct unnest(:shelves)) h (id),
                                lateral (select id from recent_queries where shelf_id = h.id order by id desc offset :kept) old))
                        """)
                .bind("shelves", scopeRefs)
                .bind(
                        "erasures",
                        queries.stream().mapToLong(RecordedQuery::erasures).toArray())
                .bindArray(
                        "queries",
                        String.class,
                        queries.stream()
                                .map(asked -> cipher.hide(asked.query().text()))
                                .toList())
                .bind("kept", QUERIES_KEPT)
                .execute());
    }

    /**
     * Returns the scope's latest queries, newest first. Every search also reads {@code global}, so for that scope it
     * returns the queries of all scopes in the visible spaces, except the {@code user:} scopes.
     */
    public List<ScopedQuery> recentQueries(Visibility visibility, ScopeRef scopeRef) {
        return database.query(sql -> sql.select(
                        """
                        select h.scope, q.query from shelves h join recent_queries q on q.shelf_id = h.id
                        where h.space_id = any(?) and (h.id = ? or ? and not starts_with(h.scope, 'user:'))
                        order by q.id desc limit ?
                        """, visibility, scopeRef, scopeRef.scope().isGlobal(), QUERIES_KEPT)
                .map((row, context) -> new ScopedQuery(new Scope(row.getString(1)), cipher.reveal(row.getString(2))))
                .list());
    }
}
