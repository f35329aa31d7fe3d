package dev.cairn.store;

import dev.cairn.core.error.CairnException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * Refuses a pooler that lends its sessions for one transaction at a time. Behind one, time-outs, LISTEN and session
 * locks would fail without an error.
 */
final class PoolerCheck {
    private static final int ROUNDS = 3;

    private PoolerCheck() {}

    /** Such a pooler gives the idle client's session to the busy one, or gives the idle one another session next time. */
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
            // The migration connects next, and says why it cannot.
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
