package dev.cairn.domain.context;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the projects that were written to most recently, and the memories that have changed. */
@Singleton
public class ProjectActivityRepository {
    /** A change to a memory. {@code after} is null if the memory ended without a replacement. */
    public record ChangedMemory(
            long memoryId,
            Instant at,
            String before,
            @Nullable String after) {}

    private final Database database;

    ProjectActivityRepository(Database database) {
        this.database = database;
    }

    /** Lists the projects that are not empty, the most recently written first, followed by the global scope. */
    List<Scope> latest(Visibility visibility) {
        return database.query(sql -> sql.createQuery("""
                        select scope from shelves h, lateral (select greatest(
                            (select max(occurred_at) from sessions where shelf_id = h.id),
                            (select created_at from memories where shelf_id = h.id and status = 'active'
                             order by id desc limit 1)) as at) written
                        where %s and (scope = 'global' or starts_with(scope, 'repo:')) and at is not null
                        order by scope = 'global', at desc
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .mapTo(Scope.class)
                .list());
    }

    /**
     * Lists the changes to the scope's memories, latest first. A version that was never valid, because it was corrected
     * or discarded as wrong, does not count as a change.
     */
    List<ChangedMemory> changes(Visibility visibility, Scope scope, int limit) {
        return database.query(sql -> sql.createQuery("""
                        select id as memory_id, valid_to as at, content as before, next as after from (
                            select m.id, v.content, least(v.valid_to, m.retired_at) as valid_to,
                                   lead(v.content) over history as next
                            from shelves h join memories m on m.shelf_id = h.id
                            join memory_versions v on v.memory_id = m.id
                            where %s and h.scope = :scope and v.kind not in ('episode', 'summary')
                              and (m.status = 'archived' or m.status = 'active' and m.latest_version > 1)
                              and coalesce(least(v.valid_to, m.retired_at), 'infinity') > v.valid_from
                            window history as (partition by m.id order by v.valid_from, v.number)) held
                        where valid_to <= now() and next is distinct from content
                        order by valid_to desc limit :limit
                        """.formatted(VisibilitySql.scopeRefs("h")))
                .bind("visibility", visibility)
                .bind("scope", scope)
                .bind("limit", limit)
                .mapTo(ChangedMemory.class)
                .list());
    }
}
