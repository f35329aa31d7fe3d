package dev.cairn.domain.spi;

import dev.cairn.formats.export.ExportItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jdbi.v3.core.mapper.RowMapper;

/** Reads a table a page at a time, so that a large table needs neither much heap nor a long transaction. */
public final class TablePager {
    private static final int PAGE_ROWS = 100;

    private TablePager() {}

    /**
     * Runs a query, and passes its rows to {@code page} a page at a time. The query must return a unique, positive
     * {@code position} column to page by. Its one parameter is set to {@code owner}, the id of the space or scope to
     * read.
     */
    public static <T> void pages(
            Database database, String query, Object owner, RowMapper<T> mapper, Consumer<List<T>> page) {
        pages(database, query, owner, PAGE_ROWS, mapper, page);
    }

    /** Does the same with {@code pageRows} rows in each page, for tables with very large rows. */
    public static <T> void pages(
            Database database, String query, Object owner, int pageRows, RowMapper<T> mapper, Consumer<List<T>> page) {
        long after = 0;
        while (true) {
            long from = after;
            List<Map.Entry<Long, T>> rows = database.query(sql -> sql.select(
                            "select * from (" + query + ") scanned where position > ? order by position limit ?",
                            owner,
                            from,
                            pageRows)
                    .map((row, context) -> Map.entry(row.getLong("position"), mapper.map(row, context)))
                    .list());
            page.accept(rows.stream().map(Map.Entry::getValue).toList());
            if (rows.size() < pageRows) {
                return;
            }
            after = rows.get(rows.size() - 1).getKey();
        }
    }

    /** Exports each row as an item, whose fields are the columns of the same names. */
    public static <T extends ExportItem> void items(
            Database database, String query, Object owner, Class<T> type, Consumer<ExportItem> out) {
        pages(database, query, owner, SqlTypes.rows(type), page -> page.forEach(out));
    }

    /**
     * Returns the SQL for a row's ref, which identifies it in an export. The ref includes the creation time, because a
     * restored database reuses ids.
     */
    public static String ref(String table) {
        return "(%1$s.id || '-' || (extract(epoch from %1$s.created_at) * 1000000)::bigint)".formatted(table);
    }

    /** Returns the SQL for the ref of the row in {@code table} that has this id. */
    public static String refOf(String table, String id) {
        return "(select %s from %s target where target.id = %s)".formatted(ref("target"), table, id);
    }
}
