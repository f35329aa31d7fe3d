package dev.cairn.store.index;

import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.index.HnswIndexManager.Partition;
import dev.cairn.store.index.IndexView.ScopeIndex;
import dev.cairn.store.index.SharedHnswIndexes.SharedIndex;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs vector search: by an exact scan, or through an HNSW index for the scopes that are large enough to have one. */
@Singleton
public class VectorSearchRepository {
    /** The query vector. It is a subquery so that the array is converted once and not for every row. */
    private static final String QUERY = "(select cast(:vector as real[])::halfvec)";

    /**
     * The exact scan. When it searches passages and no filter can reject any, it has a LIMIT, which lets PostgreSQL
     * keep only the best rows while it sorts.
     */
    private static final String SCAN = """
            select entry_id, memory, embedding <#> %s as distance from index_vectors
            where shelf_id = any (:scanned) and model_id = :model and memory = :memory
            order by 3, 1 desc limit case when :everyPassage and not :memory then :limit end
            """.formatted(QUERY);

    private static final String SCAN_PASSAGES = best(SCAN, false);
    private static final String SCAN_MEMORIES = best(SCAN, true);

    /**
     * A search within a time period examines at most this many passages in each scope, the latest ones, to bound its
     * cost.
     */
    private static final int MAX_PERIOD_PASSAGES = 2000;

    private static final String SCAN_PERIOD = best("""
            select v.entry_id, v.memory, v.embedding <#> %s as distance
            from unnest(:shelves) h (id),
                 lateral (select id from index_entries where shelf_id = h.id and at >= :from and at < :to
                          order by at desc limit %d) said,
                 lateral (select * from index_vectors where entry_id = said.id and model_id = :model offset 0) v
            order by 3, 1 desc
            """.formatted(QUERY, MAX_PERIOD_PASSAGES), false);

    private static final String OF_ENTRIES = """
            select entry_id, memory, embedding <#> %s from index_vectors
            where entry_id = any (:entries) and model_id = :model
            """.formatted(QUERY);

    /** An entry with its cosine to the query. */
    public record VectorMatch(long entryId, boolean memory, double cosine) {}

    private final Database database;

    VectorSearchRepository(Database database) {
        this.database = database;
    }

    /** Finds the entries nearest to the vector, which must come from the view's active model. */
    public List<VectorMatch> search(EntryFilter filter, float[] vector, SearchResultLimits limits) {
        List<VectorMatch> hits = new ArrayList<>(nearest(filter, vector, false, limits.passages()));
        hits.addAll(nearest(filter, vector, true, limits.memories()));
        return hits;
    }

    /** Finds the nearest passages among those said from {@code from} until {@code to}. */
    public List<VectorMatch> searchPeriod(EntryFilter filter, float[] vector, Instant from, Instant to, int limit) {
        return run(
                SCAN_PERIOD,
                filter,
                vector,
                query -> query.bind("from", from).bind("to", to).bind("limit", limit));
    }

    /** Computes the cosines of entries that a search of this view has already found. */
    public List<VectorMatch> cosines(EntryFilter filter, float[] vector, List<Long> entryIds) {
        return run(OF_ENTRIES, filter, vector, query -> query.bindArray("entries", Long.class, entryIds));
    }

    private List<VectorMatch> nearest(EntryFilter filter, float[] vector, boolean memory, int limit) {
        EmbeddingModel model = filter.view().model().orElseThrow();
        List<VectorMatch> hits = new ArrayList<>();
        Set<Long> scanned = new LinkedHashSet<>();
        for (ScopeIndex part : filter.view().parts()) {
            if (limit == 0 || (memory ? part.memories() : part.passages()) == 0) {
                continue;
            }
            if ((memory ? part.hasMemoryHnsw() : part.hasPassageHnsw()) && !filter.isNarrow()) {
                String predicate = new Partition(model.id(), part.scopeRef().id(), memory).predicate();
                hits.addAll(
                        run(best(walk(predicate, model), memory), filter, vector, query -> query.bind("limit", limit)));
            } else {
                scanned.add(part.scopeRef().id());
            }
        }
        for (long spaceId : memory || limit == 0 || filter.isNarrow()
                ? List.<Long>of()
                : filter.view().spacesWithManyScopes()) {
            for (SharedIndex graph : SharedHnswIndexes.built(database, model.id(), spaceId)) {
                List<Long> covered =
                        graph.scopeIds().stream().filter(scanned::contains).toList();
                // Use the space's shared index only if more than half of its scopes are being searched. Otherwise too
                // many of its results would come from other scopes and be dropped.
                if (2 * covered.size() > graph.scopeIds().size()) {
                    String predicate = SharedHnswIndexes.predicate(model.id(), graph.scopeIds())
                            + " and (shelf_id = any (:covered)) is true";
                    hits.addAll(run(
                            best(walk(predicate, model), false),
                            filter,
                            vector,
                            query -> query.bind("limit", limit).bindArray("covered", Long.class, covered)));
                    covered.forEach(scanned::remove);
                }
            }
        }
        if (!scanned.isEmpty()) {
            hits.addAll(run(
                    memory ? SCAN_MEMORIES : SCAN_PASSAGES,
                    filter,
                    vector,
                    query -> query.bind("limit", limit)
                            .bind("memory", memory)
                            .bindArray("scanned", Long.class, scanned)));
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(VectorMatch::cosine).reversed())
                .limit(limit)
                .toList();
    }

    /**
     * Builds the SQL for an HNSW search. It repeats the index's expression and predicate, or PostgreSQL would not use
     * the index.
     */
    private static String walk(String predicate, EmbeddingModel model) {
        return """
                select entry_id, memory, embedding::halfvec(%d) <#> %s as distance from index_vectors
                where %s order by 3 limit %d
                """.formatted(model.dimension(), QUERY, predicate, HnswIndexManager.MAX_WALK);
    }

    private static String best(String ordered, boolean memory) {
        return "select * from (%s offset 0) o where %s limit :limit"
                .formatted(ordered, EntryFilter.admits("o.entry_id", memory));
    }

    private List<VectorMatch> run(String sql, EntryFilter filter, float[] vector, UnaryOperator<DirectQuery> bindings) {
        int model = filter.view().model().orElseThrow().id();
        return ForcedIndexPlan.list(
                database,
                sql,
                query -> bindings.apply(filter.bind(query)).bind("model", model).bind("vector", vector),
                row -> new VectorMatch(row.getLong(1), row.getBoolean(2), -row.getDouble(3)));
    }
}
