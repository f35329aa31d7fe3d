package dev.cairn.domain.erasure;

import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts and deletes all the rows of one scope. */
@Singleton
class ScopeErasureRepository {
    private static final List<String> TABLES =
            List.of("memories", "sessions", "working_memories", "confirmations", "items", "experiences", "tasks");

    /** One transaction deletes at most this many memories, so that it takes only seconds. */
    private static final int PART_MEMORIES = 1_000;

    private static final int PART_TURNS = 5_000;

    private final Database database;

    ScopeErasureRepository(Database database) {
        this.database = database;
    }

    /** Counts the scope's rows by kind, with the names that {@link ErasureReceipt#counts} uses. */
    Map<String, Integer> count(ScopeRef scopeRef) {
        String query = """
                select 'turns', count(*) from turns t join sessions s on s.id = t.session_id
                where s.shelf_id = :shelf and not t.purged
                union all select 'versions', count(*) from memory_versions v join memories m on m.id = v.memory_id
                where m.shelf_id = :shelf
                """
                + TABLES.stream()
                        .map(" union all select '%1$s', count(*) from %1$s where shelf_id = :shelf"::formatted)
                        .collect(Collectors.joining());
        return database.query(sql -> sql.createQuery(query)
                .bind("shelf", scopeRef)
                .map((row, context) -> Map.entry(row.getString(1), row.getInt(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum, TreeMap::new)));
    }

    /** Waits for the writes to the scope that are under way, and holds back new ones until the transaction ends. */
    void close(ScopeRef scopeRef) {
        database.update("select from shelves where id = ? for update", scopeRef);
    }

    /** Lists as many of the scope's memories as one transaction should delete. */
    List<MemoryId> someMemories(ScopeRef scopeRef) {
        return database.list(
                MemoryId.class, "select id from memories where shelf_id = ? limit ?", scopeRef, PART_MEMORIES);
    }

    /** Deletes as many turns as one transaction should, and says whether there may be more. */
    boolean removeSomeTurns(ScopeRef scopeRef) {
        return database.update("""
                delete from turns where id = any (array(
                    select t.id from turns t join sessions s on s.id = t.session_id where s.shelf_id = ? limit ?))
                """, scopeRef, PART_TURNS) == PART_TURNS;
    }

    /** Deletes the scope. Foreign keys delete its own rows; the other statements clear rows that name or quote it. */
    void remove(ScopeRef scopeRef) {
        database.execute(sql -> sql.createUpdate("""
                        update jobs set result = result - 'session_id' - 'conflicts'
                        where space_id = :space and result is not null
                          and order_key in (select 'session:' || id from sessions where shelf_id = :shelf);
                        update jobs set input = input - 'scope'
                        where space_id = :space and finished_at is not null and input ->> 'scope' = :scope;
                        update idempotency_keys set reply = :erased
                        where user_id in (select user_id from memberships where space_id = :space) and jsonb_path_exists(
                            reply, cast(:naming as jsonpath), jsonb_build_object('scope', cast(:scope as text)));
                        delete from review_guidance where space_id = :space and scope = :scope;
                        delete from admission_rules where space_id = :space and scope = :scope;
                        delete from webhooks where space_id = :space and scope = :scope;
                        delete from forget_requests where space_id = :space and scopes = array[cast(:scope as text)];
                        delete from erasure_marks where space_id = :space and scopes = array[cast(:scope as text)];
                        delete from shelves where id = :shelf
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef)
                .bind("scope", scopeRef.scope())
                .bind("naming", "$.**.scope ? (@ == $scope)")
                .bind("erased", Json.tree(IdempotencyService.ERASED_REPLY))
                .execute());
    }

    /** Counts the user's tokens that are bound to the scope, and so still contain its name. */
    int tokens(long userId, Scope scope) {
        return database.one(
                Integer.class,
                "select count(*) from tokens where user_id = ? and cast(? as text) = any(scopes)",
                userId,
                scope);
    }
}
