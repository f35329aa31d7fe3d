package dev.cairn.store;

import dev.cairn.core.identity.Visibility;
import java.lang.reflect.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;

/**
 * A query with {@code :name} parameters that goes straight to the JDBC driver. The queries that run in every search use
 * it, because Jdbi's overhead for each statement and parameter exceeds their time in PostgreSQL.
 *
 * <p>A parameter that is true, false or null is written into the SQL as a literal. PostgreSQL can then drop the
 * conditions that it switches off when planning the query.
 */
public final class DirectQuery {
    private static final Pattern PARAMETER = Pattern.compile("(?<![:\\w]):([a-z]\\w*)");

    private static final Map<String, String[]> PIECES = new ConcurrentHashMap<>();

    /** Converts the current row into a value. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final String sql;
    private final Map<String, @Nullable Object> values = new HashMap<>();

    /**
     * Creates a query. The SQL must not have varying values built into it, since each distinct text is cached for ever.
     */
    public DirectQuery(String sql) {
        this.sql = sql;
    }

    /**
     * Binds a parameter. The value may be an Instant, a Visibility (see {@link VisibilitySql}) or any type that the
     * driver accepts.
     */
    public DirectQuery bind(String name, @Nullable Object value) {
        if (value instanceof Visibility visibility) {
            return bind(name, VisibilitySql.spaceIds(visibility, sql))
                    .bind(VisibilitySql.SCOPES, VisibilitySql.scopeNames(visibility));
        }
        values.put(name, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
        return this;
    }

    public <T> DirectQuery bindArray(String name, Class<T> type, Collection<T> elements) {
        return bind(name, elements.toArray((Object[]) Array.newInstance(type, 0)));
    }

    /** Runs the SQL, which may hold several statements, and returns the rows of the statement with this index. */
    public <T> List<T> list(Connection connection, int statementIndex, RowReader<T> reader) throws SQLException {
        List<Object> parameters = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(positional(parameters))) {
            // Uses a server-side prepared statement from the first run. By default the driver waits for the fifth.
            statement.unwrap(PGStatement.class).setPrepareThreshold(1);
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            statement.execute();
            for (int i = 0; i < statementIndex; i++) {
                statement.getMoreResults();
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet row = statement.getResultSet()) {
                while (row.next()) {
                    rows.add(reader.read(row));
                }
            }
            return rows;
        }
    }

    /** Replaces each named parameter with {@code ?}, and adds its value to {@code parameters}. */
    private String positional(List<Object> parameters) {
        StringBuilder text = new StringBuilder(sql.length());
        String[] pieces = PIECES.computeIfAbsent(sql, DirectQuery::pieces);
        for (int i = 1; i < pieces.length; i += 2) {
            Object value = values.get(pieces[i]);
            if (value == null && !values.containsKey(pieces[i])) {
                throw new IllegalStateException("Nothing is bound to :" + pieces[i]);
            }
            text.append(pieces[i - 1]);
            if (value == null || value instanceof Boolean) {
                text.append(value);
            } else {
                text.append('?');
                parameters.add(value);
            }
        }
        return text.append(pieces[pieces.length - 1]).toString();
    }

    /** Splits the SQL into alternating pieces of SQL and parameter names, with SQL first and last. */
    private static String[] pieces(String sql) {
        return PARAMETER.matcher(sql).replaceAll("\0$1\0").split("\0", -1);
    }
}
