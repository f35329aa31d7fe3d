package dev.cairn.store.jobs;

import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.jboss.logging.Logger;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Listens for PostgreSQL notifications that jobs have become due or have ended, on any replica. */
@Singleton
public class JobNotifications {
    private static final Logger LOG = Logger.getLogger(JobNotifications.class);
    private static final int WAIT_MILLIS = 1000;
    private static final int WAITS_PER_CHECK = 15;
    private static final String ENDED = "ended ";

    private final DataSource dataSource;

    JobNotifications(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /** Receives notifications on the listening thread. Notifications can be lost, so a listener must also poll. */
    public interface Listener {
        void due();

        void ended(UUID jobId);
    }

    /** Listens, reconnecting as needed, until the thread is interrupted. */
    public void listen(Listener listener) {
        while (!Thread.currentThread().isInterrupted()) {
            try (Connection connection = dataSource.getConnection();
                    Statement statement = connection.createStatement()) {
                while (!Thread.currentThread().isInterrupted()) {
                    // This is repeated because only running a statement detects a dead connection.
                    statement.execute("listen cairn_jobs");
                    for (int wait = 0;
                            wait < WAITS_PER_CHECK && !Thread.currentThread().isInterrupted();
                            wait++) {
                        announce(connection.unwrap(PGConnection.class).getNotifications(WAIT_MILLIS), listener);
                    }
                }
            } catch (SQLException | RuntimeException e) {
                LOG.debugf(
                        "Listening for jobs failed (%s); reconnecting",
                        e.getClass().getSimpleName());
                try {
                    Thread.sleep(WAIT_MILLIS);
                } catch (InterruptedException interrupted) {
                    return;
                }
            }
        }
    }

    private static void announce(PGNotification[] notifications, Listener listener) {
        for (PGNotification notification : notifications) {
            String text = notification.getParameter();
            if (text.startsWith(ENDED)) {
                listener.ended(UUID.fromString(text.substring(ENDED.length())));
            } else {
                listener.due();
            }
        }
    }
}
