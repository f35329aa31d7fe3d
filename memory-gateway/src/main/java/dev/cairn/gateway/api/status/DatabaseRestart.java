package dev.cairn.gateway.api.status;

import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import dev.cairn.store.DiskSpace;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import org.jboss.logging.Logger;

/** A full disk can make PostgreSQL shut down. Once there is room, this has the launcher start whatever has stopped. */
@Singleton
class DatabaseRestart {
    private static final Logger LOG = Logger.getLogger(DatabaseRestart.class);

    private final DiskSpace disk;
    private volatile boolean wasLow;

    DatabaseRestart(DiskSpace disk) {
        this.disk = disk;
    }

    @Scheduled(every = "2s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void check() throws IOException, InterruptedException {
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
            // The launcher would take it for the password of a database elsewhere, and remember it.
            up.environment().remove("CAIRN_DB_PASSWORD");
            up.environment().put("CAIRN_HOME", home.toString());
            up.environment().put("CAIRN_NO_BUILD", "1");
            up.environment().put("JAVA_HOME", System.getProperty("java.home"));
            up.start().waitFor();
        }
    }
}
