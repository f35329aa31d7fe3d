package dev.cairn.store;

import io.agroal.api.AgroalPoolInterceptor;
import io.quarkus.arc.Unremovable;
import jakarta.inject.Singleton;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Detects a database that is frozen or cut off. A time-out on ordinary queries could not tell that from a slow query,
 * so this class sends a trivial query on a connection of its own. While that goes unanswered, running calls are aborted
 * and new ones are refused.
 */
@Singleton
@Unremovable
public class DatabaseMonitor implements AgroalPoolInterceptor {
    /** A query whose result changes whenever a writing transaction ends. It reads no table, so no lock delays it. */
    static final String SNAPSHOT = "select cast(pg_current_snapshot() as text)";

    private static final Logger LOG = Logger.getLogger(DatabaseMonitor.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(2);
    private static final String CONNECTION_FAILURE = "08006";

    private final Set<Connection> pooled = ConcurrentHashMap.newKeySet();
    private final Config config;
    private final String timeoutSeconds;
    private final Semaphore used = new Semaphore(0);
    private volatile boolean unresponsive;
    private volatile @Nullable String snapshot;

    DatabaseMonitor(Config config, @ConfigProperty(name = "cairn.db.patience", defaultValue = "5s") Duration patience) {
        this.config = config;
        timeoutSeconds = String.valueOf(Math.max(1, patience.toSeconds()));
    }

    @Override
    public void onConnectionCreate(Connection connection) {
        // The pool passes a wrapper and closes it after this call, so the underlying connection is kept instead.
        try {
            pooled.add((Connection) connection.unwrap(PGConnection.class));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        pooled.removeIf(DatabaseMonitor::isClosed);
    }

    /** Probes the database until the thread is interrupted. Only services that answer callers need to run this. */
    public void watch() {
        try {
            while (true) {
                try (Connection connection = connect();
                        Statement statement = connection.createStatement()) {
                    while (true) {
                        snapshot = readSnapshot(statement);
                        unresponsive = false;
                        // Waits a little longer between probes while the database is unused, as no call can be stuck
                        // then.
                        var unused = used.tryAcquire(IDLE_PAUSE.toMillis(), TimeUnit.MILLISECONDS);
                        Thread.sleep(INTERVAL.toMillis());
                        used.drainPermits();
                    }
                } catch (SQLException failure) {
                    snapshot = null;
                    onProbeFailure(failure);
                }
            }
        } catch (InterruptedException stopped) {
            unresponsive = false;
        }
    }

    /** Returns the transaction snapshot that the latest probe read, or null if it failed or none has run. */
    @Nullable
    String snapshot() {
        return snapshot;
    }

    private static String readSnapshot(Statement statement) throws SQLException {
        try (ResultSet row = statement.executeQuery(SNAPSHOT)) {
            row.next();
            return row.getString(1);
        }
    }

    void requireAnswering() throws SQLException {
        if (used.availablePermits() == 0) {
            used.release();
        }
        if (unresponsive) {
            throw new SQLException("The database does not answer", CONNECTION_FAILURE);
        }
    }

    /**
     * Handles a failed probe. Only a time-out marks the database as unresponsive, since the pool notices a refused
     * connection by itself.
     */
    private void onProbeFailure(SQLException failure) throws InterruptedException {
        unresponsive = Stream.<Throwable>iterate(failure, cause -> cause != null, Throwable::getCause)
                .anyMatch(SocketTimeoutException.class::isInstance);
        if (unresponsive) {
            LOG.warnf("The database has not answered for %s s (CAIRN_DB_PATIENCE)", timeoutSeconds);
            pooled.forEach(DatabaseMonitor::abort);
        } else {
            Thread.sleep(INTERVAL.toMillis());
        }
    }

    private Connection connect() throws SQLException {
        Properties properties = new Properties();
        config.getOptionalValue("quarkus.datasource.username", String.class)
                .ifPresent(user -> properties.setProperty("user", user));
        config.getOptionalValue("quarkus.datasource.password", String.class)
                .ifPresent(password -> properties.setProperty("password", password));
        properties.setProperty("connectTimeout", timeoutSeconds);
        properties.setProperty("socketTimeout", timeoutSeconds);
        properties.setProperty("ApplicationName", "cairn");
        return DriverManager.getConnection(config.getValue("quarkus.datasource.jdbc.url", String.class), properties);
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException broken) {
            return true;
        }
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("A connection could not be broken off, and is left to its own time-out");
        }
    }
}
