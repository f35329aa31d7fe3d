package dev.cairn.cli.capture;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Restarts the server of this CAIRN_HOME when it has stopped without {@code cairn down}, as at a reboot. */
public final class LocalServerRestarter {
    /** The wait after a failed restart, so that a broken server is not started again at every prompt. */
    private static final Duration BETWEEN_ATTEMPTS = Duration.ofMinutes(2);

    private LocalServerRestarter() {}

    public static boolean mayRestart(Settings settings) throws IOException {
        Path wanted = settings.home().resolve(Settings.WANTED_FILE);
        if (!Files.exists(wanted) || !isInUse(settings)) {
            return false;
        }
        Instant attempted = Files.exists(log(settings))
                ? Files.getLastModifiedTime(log(settings)).toInstant()
                : Instant.EPOCH;
        return attempted.plus(BETWEEN_ATTEMPTS).isBefore(Instant.now());
    }

    /**
     * Runs {@code cairn up} if a restart is allowed now, and returns whether the server started. The command's log is
     * kept only after a failure, and the log's age then decides when the next attempt is allowed.
     */
    static boolean restart(Settings settings) throws IOException {
        String launcher =
                EnvFile.read(settings.home().resolve(Settings.WANTED_FILE)).get(Settings.LAUNCHER);
        if (launcher == null || !mayRestart(settings)) {
            return false;
        }
        Files.writeString(log(settings), "A hook found the server stopped, and ran " + launcher + " up.\n");
        ProcessBuilder up = new ProcessBuilder(launcher, "up", "--as-before")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(settings).toFile()));
        up.environment().put("CAIRN_NO_BUILD", "1");
        up.environment().put("JAVA_HOME", System.getProperty("java.home"));
        boolean started = up.start().onExit().join().exitValue() == 0;
        if (started) {
            Files.deleteIfExists(log(settings));
        }
        return started;
    }

    private static boolean isInUse(Settings settings) {
        try {
            return Endpoint.of(settings).local();
        } catch (CairnException noEndpoint) {
            return false;
        }
    }

    private static Path log(Settings settings) {
        return settings.home().resolve("logs").resolve("restart.log");
    }
}
