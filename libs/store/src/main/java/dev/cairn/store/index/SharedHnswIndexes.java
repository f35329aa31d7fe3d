package dev.cairn.store.index;

import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.index.HnswIndexManager.IndexToBuild;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans and finds the HNSW index that a space's small scopes share once they are large in total. It serves searches
 * over all of those scopes. The index's predicate lists the scopes, so a newer scope is scanned until the index is
 * rebuilt. End users' scopes are left out, since they are never searched together.
 */
final class SharedHnswIndexes {
    /** PostgreSQL limits the size of a predicate, so only this many of the largest scopes are listed. */
    private static final int MAX_SCOPES = 1000;

    /**
     * Selects the scopes that are too small for an index of their own, in the spaces where such scopes are large in
     * total. A space is skipped while it has unfinished fast-lane jobs or lacks many vectors, since its index would
     * soon need rebuilding.
     */
    private static final String SMALL_SCOPES = """
            select * from (
                select h.space_id, h.id, passages - words_only as passages,
                       sum(passages - words_only) over (partition by h.space_id) as together,
                       sum(passages - words_only + memories - vectors) over (partition by h.space_id) as missing,
                       row_number() over (partition by h.space_id order by passages - words_only desc, h.id) as place
                from shelves h join shelf_statistics s on s.shelf_id = h.id join vector_statistics v on v.shelf_id = h.id
                where v.model_id = :model and passages - words_only between 1 and :entries - 1
                  and not starts_with(h.scope, '%s')) small
            where together >= :entries and missing <= together / 100 and place <= %d
              and not exists (select from jobs where space_id = small.space_id and lane = 'fast' and finished_at is null)
            order by id
            """.formatted(Scope.USER, MAX_SCOPES);

    /**
     * Selects a space's indexes. An index's name consists of the prefix, the model, the first scope, "space", the
     * space, and a hash of the scopes.
     */
    private static final String BUILT = """
            select name, substring(pg_get_expr(indpred, indrelid) from '[{](.*)[}]')
            from pg_index, lateral (select relname::text as name from pg_class where oid = indexrelid) c
            where indrelid = 'index_vectors'::regclass and indisvalid
              and name ~ ('^%s' || :model || '_[0-9]+_space_' || :space || '_')
            order by indexrelid desc
            """.formatted(HnswIndexManager.PREFIX);

    /** An index that exists, with the ids of its scopes in the order of its predicate. */
    record SharedIndex(String name, List<Long> scopeIds) {}

    private record SmallScope(long spaceId, long id, long passages) {}

    private SharedHnswIndexes() {}

    /**
     * Lists the space's indexes for this model, the newest first. There are several only while an index is being
     * replaced.
     */
    static List<SharedIndex> built(Database database, int modelId, long spaceId) {
        return ForcedIndexPlan.list(
                database,
                BUILT,
                query -> query.bind("model", modelId).bind("space", spaceId),
                row -> new SharedIndex(row.getString(1), ids(row.getString(2))));
    }

    /**
     * Lists the indexes to build. It counts the passages in a space's small scopes that the space's current index does
     * not cover. A new index is due if that count is over a tenth of all their passages, and over a quarter of
     * {@code fromEntries}.
     */
    static List<IndexToBuild> due(Database database, int modelId, int fromEntries) {
        Map<Long, List<SmallScope>> spaces = database.query(sql -> sql.createQuery(SMALL_SCOPES)
                .bind("model", modelId)
                .bind("entries", fromEntries)
                .mapTo(SmallScope.class)
                .collect(Collectors.groupingBy(SmallScope::spaceId)));
        List<IndexToBuild> due = new ArrayList<>();
        spaces.forEach((spaceId, scopes) -> {
            List<SharedIndex> built = built(database, modelId, spaceId);
            Set<Long> listed =
                    built.isEmpty() ? Set.of() : Set.copyOf(built.get(0).scopeIds());
            long lacking = passages(scopes.stream().filter(scope -> !listed.contains(scope.id())));
            if (lacking > Math.max(fromEntries / 4, passages(scopes.stream()) / 10)) {
                List<Long> ids = scopes.stream().map(SmallScope::id).toList();
                String name = HnswIndexManager.PREFIX + modelId + "_" + ids.get(0) + "_space_" + spaceId + "_"
                        + Integer.toHexString(ids.hashCode());
                due.add(new IndexToBuild(
                        name,
                        predicate(modelId, ids),
                        built.stream()
                                .map(SharedIndex::name)
                                .filter(old -> !old.equals(name))
                                .toList()));
            }
        });
        return due;
    }

    static String predicate(int modelId, List<Long> scopeIds) {
        return "model_id = " + modelId + " and not memory and shelf_id = any ("
                + scopeIds.stream().map(String::valueOf).collect(Collectors.joining(",", "'{", "}'::bigint[])"));
    }

    private static long passages(Stream<SmallScope> scopes) {
        return scopes.mapToLong(SmallScope::passages).sum();
    }

    /** Parses the scope ids of an index's predicate. An index that has just been dropped has none. */
    private static List<Long> ids(@Nullable String list) {
        return list == null
                ? List.of()
                : Stream.of(list.split(",")).map(Long::valueOf).toList();
    }
}
