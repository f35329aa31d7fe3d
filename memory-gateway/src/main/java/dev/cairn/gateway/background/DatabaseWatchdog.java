package dev.cairn.gateway.background;

import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import dev.cairn.store.DatabaseMonitor;
import dev.cairn.store.DiskSpace;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import org.jboss.logging.Logger;

/**
 * Runs the monitor that makes requests fail quickly while the database does not answer. Also restarts a local PostgreSQL
 * that shut down for a full disk, once there is room again.
 */
@Singleton
class DatabaseWatchdog {
    private static final Logger LOG = Logger.getLogger(DatabaseWatchdog.class);

    private final DiskSpace disk;
    private final Thread monitorThread;
    private volatile boolean wasLow;

    DatabaseWatchdog(DiskSpace disk, DatabaseMonitor monitor) {
        this.disk = disk;
        monitorThread = new Thread(monitor::watch, "database-monitor");
        monitorThread.setDaemon(true);
    }

    void start(@Observes StartupEvent event) {
        monitorThread.start();
    }

    void stop(@Observes ShutdownEvent event) {
        monitorThread.interrupt();
    }

    @Scheduled(every = "2s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void checkDisk() throws IOException, InterruptedException {
        if (disk.isLow() != wasLow) {
            wasLow = !wasLow;
            LOG.warn(wasLow ? "The database's disk is full; jobs wait" : "The database's disk has room again");
            if (!wasLow) {
                up(disk.folder().orElseThrow().getParentFile().toPath());
            }
        }
    }

    private static void up(Path home) throws IOException, InterruptedException {
        String launcher = EnvFile.read(home.resolve(Settings.WANTED_FILE)).get(Settings.LAUNCHER);
        if (launcher != null) {
            ProcessBuilder up = new ProcessBuilder(launcher, "up", "--as-before").inheritIO();
            // Remove the password, or the launcher would assume an external database and save that as a setting.
            up.environment().remove("CAIRN_DB_PASSWORD");
            up.environment().put("CAIRN_HOME", home.toString());
            up.environment().put("CAIRN_NO_BUILD", "1");
            up.environment().put("JAVA_HOME", System.getProperty("java.home"));
            up.start().waitFor();
        }
    }
}
