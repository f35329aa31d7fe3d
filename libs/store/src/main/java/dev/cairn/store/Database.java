package dev.cairn.store;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL, in the current transaction if there is one. {@link SqlTypes} lists the types that are bound and mapped
 * automatically.
 */
@Singleton
public class Database {
    private static final String DISK_FULL = "53100";

    private final ConnectionFactory connections;
    private final Jdbi jdbi;
    private final DiskSpace disk;

    Database(DataSource dataSource, DatabaseMonitor monitor, DiskSpace disk) {
        this.disk = disk;
        connections = () -> {
            monitor.requireAnswering();
            return dataSource.getConnection();
        };
        jdbi = Jdbi.create(connections);
        // By default an exception's message lists the bound values, which may be users' content.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        SqlTypes.register(jdbi);
    }

    public <T> T query(Function<Handle, T> query) {
        try {
            return jdbi.withHandle(query::apply);
        } catch (JdbiException e) {
            throw reported(e);
        }
    }

    public <T> List<T> list(DirectQuery query, DirectQuery.RowReader<T> reader) {
        return connected(connection -> query.list(connection, 0, reader));
    }

    /** A unit of work that uses a JDBC connection directly, without Jdbi. */
    public interface ConnectionWork<T> {
        T run(Connection connection) throws SQLException;
    }

    /** Runs the work on a plain JDBC connection. Failures are reported as by {@link #query}. */
    public <T> T connected(ConnectionWork<T> work) {
        try (Connection connection = open()) {
            return work.run(connection);
        } catch (SQLException e) {
            throw reported(new UnableToExecuteStatementException(e, null));
        }
    }

    private Connection open() {
        try {
            return connections.openConnection();
        } catch (SQLException e) {
            throw reported(new ConnectionException(e));
        }
    }

    private RuntimeException reported(JdbiException failure) {
        boolean refused = failure.getCause() instanceof SQLException sql && DISK_FULL.equals(sql.getSQLState());
        return refused || (isOutage(failure) && disk.isLow()) ? disk.refusal() : failure;
    }

    /** Runs a statement with {@code ?} parameters, and returns how many rows it changed. */
    public int update(String statement, @Nullable Object... values) {
        return query(sql -> sql.execute(statement, values));
    }

    /**
     * Runs a query with {@code ?} parameters and returns its single row. A record is filled from the columns that have
     * its fields' names.
     */
    public <T> T one(Class<T> type, String query, @Nullable Object... values) {
        return query(sql -> sql.select(query, values).mapTo(type).one());
    }

    /** Works like {@link #one}, for a query that may return no row. */
    public <T> Optional<T> find(Class<T> type, String query, @Nullable Object... values) {
        return query(sql -> sql.select(query, values).mapTo(type).findOne());
    }

    /** Works like {@link #one}, for a query that returns any number of rows. */
    public <T> List<T> list(Class<T> type, String query, @Nullable Object... values) {
        return query(sql -> sql.select(query, values).mapTo(type).list());
    }

    public void execute(Consumer<Handle> statement) {
        query(sql -> {
            statement.accept(sql);
            return true;
        });
    }

    /** Runs the work in the current transaction, or in a new one. */
    public <T> T inTransaction(Supplier<T> work) {
        return QuarkusTransaction.joiningExisting().call(work::get);
    }

    /** Whether a failure means that the database is down or busy, and not that the request was wrong. */
    public static boolean isOutage(Throwable failure) {
        return SqlFailures.causes(failure)
                .anyMatch(cause -> cause instanceof ConnectionException
                        || (cause instanceof SQLException sql && isOutageState(sql.getSQLState())));
    }

    /**
     * Whether the SQLSTATE is in a class that means an outage: connection failure (08), rollback (40), lack of
     * resources (53), an unavailable lock or object (55), or operator intervention (57). Null counts too, because the
     * pool's time-out has no SQLSTATE.
     */
    private static boolean isOutageState(@Nullable String state) {
        return state == null || state.matches("(08|40|53|55|57)...");
    }
}
