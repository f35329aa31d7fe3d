package dev.cairn.store;

import dev.cairn.core.error.CairnException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * Refuses to start behind a connection pooler in transaction mode, where time-outs, LISTEN and session locks would fail
 * silently.
 */
final class PoolerCheck {
    private static final int ROUNDS = 3;

    private PoolerCheck() {}

    /**
     * Opens two connections and compares their backend process ids. A pooler in transaction mode either gives both the
     * same backend, or changes the idle connection's backend between statements.
     */
    static void requireOwnSessions(DataSource database) {
        try (Connection idle = database.getConnection();
                Connection busy = database.getConnection()) {
            int own = session(idle);
            for (int round = 0; round < ROUNDS; round++) {
                if (session(busy) == own || session(idle) != own) {
                    throw CairnException.invalid(
                            "transaction_pooler",
                            "CAIRN_DB_URL leads to a pooler in transaction mode. Cairn needs sessions of its own, for"
                                    + " time-outs, LISTEN and locks.");
                }
            }
        } catch (SQLException unreachable) {
            // The migration connects next, and reports why the database cannot be reached.
        }
    }

    private static int session(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
            row.next();
            return row.getInt(1);
        }
    }
}
