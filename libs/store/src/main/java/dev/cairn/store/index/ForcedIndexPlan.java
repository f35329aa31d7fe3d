package dev.cairn.store.index;

import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Forces PostgreSQL to run a query by index look-ups, with a plan that is made once. Scopes differ a thousandfold in
 * size and grow faster than statistics are gathered, so the planner would often choose to scan a whole table.
 */
public final class ForcedIndexPlan {
    /** The planner settings. They are sent in the query's own round trip, and last until its transaction ends. */
    private static final String SETTINGS = """
            select set_config('enable_seqscan', 'off', true),
                   set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
                   set_config('plan_cache_mode', 'force_generic_plan', true),
                   set_config('max_parallel_workers_per_gather', '0', true),
                   set_config('hnsw.ef_search', '%d', true), set_config('hnsw.iterative_scan', 'relaxed_order', true);
            """.formatted(HnswIndexManager.SEARCH_BREADTH);

    /** Restores the settings, so that the rest of a caller's transaction is planned as usual. */
    private static final String RESET = """
            ;
            set local enable_seqscan to default; set local enable_hashjoin to default;
            set local enable_mergejoin to default; set local plan_cache_mode to default
            """;

    private ForcedIndexPlan() {}

    public static <T> List<T> list(
            Database database, String sql, UnaryOperator<DirectQuery> bindings, DirectQuery.RowReader<T> reader) {
        return database.connected(connection -> bindings.apply(
                        new DirectQuery(SETTINGS + sql + (connection.getAutoCommit() ? "" : RESET)))
                .list(connection, 1, reader));
    }
}
