package dev.cairn.store.index;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;

/**
 * Builds and drops the HNSW indexes for approximate vector search. A large scope gets its own index for passages and
 * for memories. One index over all scopes would return too few rows after filtering, and would slow down inserts in
 * every small scope. {@link SharedHnswIndexes} covers searches over many small scopes.
 */
@Singleton
public class HnswIndexManager {
    /** An HNSW search keeps this many candidates, which is enough for a recall above 0.95 among the nearest 50. */
    static final int SEARCH_BREADTH = 256;

    /** An HNSW search reads at most this many rows when the filter keeps rejecting them. */
    static final int MAX_WALK = 5000;

    /** The most dimensions that pgvector can index. */
    private static final int MAX_DIMENSION = 4000;

    static final String PREFIX = "index_vectors_graph_";
    private static final String LOCK = "hashtext('cairn vector graphs')";

    /**
     * The vectors of one model, scope and kind of entry. No field is text, so the values can safely be written into
     * SQL.
     */
    record Partition(int modelId, long scopeId, boolean memory) {
        IndexToBuild graph() {
            return new IndexToBuild(
                    PREFIX + modelId + "_" + scopeId + (memory ? "_memories" : "_passages"), predicate(), List.of());
        }

        String predicate() {
            return "model_id = " + modelId + " and shelf_id = " + scopeId + " and "
                    + (memory ? "memory" : "not memory");
        }
    }

    /** An index to build, and the names of the indexes that it replaces. */
    record IndexToBuild(String name, String predicate, List<String> replaced) {}

    private final Database database;
    private final ChangeAwareScan large = new ChangeAwareScan();

    HnswIndexManager(Database database) {
        this.database = database;
    }

    /**
     * Returns an SQL condition that a scope has a usable HNSW index. The model and the scope are given as SQL
     * expressions.
     */
    static String exists(String modelId, String scopeId, boolean memory) {
        return "(select indisvalid from pg_index where indexrelid = to_regclass('%s' || %s || '_' || %s || '%s')) is true"
                .formatted(PREFIX, modelId, scopeId, memory ? "_memories" : "_passages");
    }

    /**
     * Builds the missing indexes for scopes with at least {@code fromEntries} entries, and drops the indexes of deleted
     * models and scopes. It blocks neither reads nor writes. Call it outside a transaction. Returns the number of
     * indexes built, which is zero while another process is building.
     */
    public int maintain(EmbeddingModel model, int fromEntries) {
        return database.query(handle -> {
            List<IndexToBuild> due = model.dimension() > MAX_DIMENSION
                    ? List.of()
                    : large.run(
                            handle,
                            List.of(model, fromEntries),
                            () -> Stream.concat(
                                            due(handle, model, fromEntries).stream(),
                                            SharedHnswIndexes.due(database, model.id(), fromEntries).stream())
                                    .toList());
            if ((due.isEmpty() && obsolete(handle).isEmpty())
                    || !handle.select("select pg_try_advisory_lock(" + LOCK + ")")
                            .mapTo(Boolean.class)
                            .one()) {
                return 0;
            }
            // Save the timeouts, to put them back afterwards. SQL's RESET would restore the server's defaults, and not
            // the values that the connection pool has set.
            Map<String, Object> limits = handle.select(
                            "select current_setting('statement_timeout') as statement, current_setting('lock_timeout') as lock")
                    .mapToMap()
                    .one();
            int networkTimeout = swapNetworkTimeout(handle, 0);
            try {
                handle.execute("set statement_timeout = 0; set lock_timeout = 0; set maintenance_work_mem = '256MB';"
                        + " set max_parallel_maintenance_workers = 0");
                obsolete(handle).forEach(name -> drop(handle, name));
                due.forEach(graph -> build(handle, graph, model.dimension()));
                return due.size();
            } finally {
                handle.execute(
                        "select set_config('statement_timeout', ?, false), set_config('lock_timeout', ?, false)",
                        limits.get("statement"),
                        limits.get("lock"));
                handle.execute("reset maintenance_work_mem;"
                        + " reset max_parallel_maintenance_workers; select pg_advisory_unlock(" + LOCK + ")");
                swapNetworkTimeout(handle, networkTimeout);
            }
        });
    }

    /**
     * Sets the connection's network timeout, and returns the previous one. Building an index may take longer than the
     * pool's timeout allows.
     */
    private static int swapNetworkTimeout(Handle handle, int millis) {
        try {
            int previous = handle.getConnection().getNetworkTimeout();
            handle.getConnection().setNetworkTimeout(Runnable::run, millis);
            return previous;
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
    }

    private static void build(Handle handle, IndexToBuild graph, int dimension) {
        handle.execute("""
                create index concurrently if not exists %s on index_vectors
                using hnsw ((embedding::halfvec(%d)) halfvec_ip_ops) where %s
                """.formatted(graph.name(), dimension, graph.predicate()));
        graph.replaced().forEach(name -> drop(handle, name));
    }

    private static void drop(Handle handle, String name) {
        handle.execute("drop index concurrently if exists " + name);
    }

    /**
     * Lists the indexes to build. A scope's index waits until its vectors exist, since one build is far cheaper than
     * many inserts.
     */
    private static List<IndexToBuild> due(Handle handle, EmbeddingModel model, int fromEntries) {
        return handle.createQuery(
                        """
                        with large as (
                            select s.*, v.model_id from shelf_statistics s join vector_statistics v using (shelf_id)
                            where v.model_id = :model and v.vectors >= greatest(:entries, 0.9 * (passages - words_only + memories)))
                        select shelf_id, false from large where passages - words_only >= :entries and not %s
                        union all
                        select shelf_id, true from large where memories >= :entries and not %s
                        """.formatted(exists("model_id", "shelf_id", false), exists("model_id", "shelf_id", true)))
                .bind("model", model.id())
                .bind("entries", fromEntries)
                .map((row, context) -> new Partition(model.id(), row.getLong(1), row.getBoolean(2)).graph())
                .list();
    }

    /** Lists the indexes to drop, including any that an interrupted build left invalid. */
    private static List<String> obsolete(Handle handle) {
        return handle.select("""
                        select c.oid::regclass::text from pg_index i join pg_class c on c.oid = i.indexrelid
                        where i.indrelid = 'index_vectors'::regclass and starts_with(c.relname, ?)
                          and not (i.indisvalid and exists (
                              select from vector_statistics v
                              where starts_with(c.relname, ? || v.model_id || '_' || v.shelf_id || '_')))
                        """, PREFIX, PREFIX).mapTo(String.class).list();
    }
}
