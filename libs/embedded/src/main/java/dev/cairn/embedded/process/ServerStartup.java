package dev.cairn.embedded.process;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.host.ProgressPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts one server and follows it until it is ready. */
public final class ServerStartup {
    /**
     * How long a server may take to become ready, counted from its start or from the last download that it logged. It
     * is enough for four JVMs that share a busy core.
     */
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** A log above this size is rotated when its server next starts. */
    private static final long LOG_BYTES = 16 << 20;

    private static final Pattern DOWNLOAD = Pattern.compile("(?:^|\\s)(Downloading .*)");

    /**
     * PostgreSQL logs this, and exits, while child processes of a killed server still hold its shared memory. The start
     * is then tried again.
     */
    private static final String LINGERING_SESSIONS = "pre-existing shared memory block";

    private final ServerSpec launch;
    private final ProcessTable table;
    private final Path logFile;
    private final ProgressPrinter progress;
    private final LogTail log;
    private final List<String> lines = new ArrayList<>();
    private BooleanSupplier alive = () -> false;
    private long lastProgress = System.nanoTime();

    private ServerStartup(ServerSpec launch, ProcessTable table, Path logFile, ProgressPrinter progress)
            throws IOException {
        this.launch = launch;
        this.table = table;
        this.logFile = logFile;
        this.progress = progress;
        log = new LogTail(logFile);
    }

    /** Starts the server, unless it is running. */
    public static ServerStartup begin(ServerSpec launch, ProcessTable table, Path logFile, ProgressPrinter progress)
            throws IOException, InterruptedException {
        Optional<ProcessTable.Server> running = table.running().stream()
                .filter(server -> server.name().equals(launch.name()))
                .findFirst();
        if (running.isEmpty() && Files.exists(logFile) && Files.size(logFile) > LOG_BYTES) {
            Path older = logFile.resolveSibling(logFile.getFileName() + ".1");
            Files.move(logFile, older, StandardCopyOption.REPLACE_EXISTING);
        }
        ServerStartup startup = new ServerStartup(launch, table, logFile, progress);
        if (running.isPresent()) {
            startup.alive = () -> table.isRunning(running.get());
        } else {
            startup.start();
        }
        return startup;
    }

    /**
     * Whether the server is ready yet. Throws with the reason if it has timed out or exited, except that it starts
     * PostgreSQL again after {@link #LINGERING_SESSIONS}.
     */
    public boolean isReady() throws IOException, InterruptedException {
        boolean wasAlive = alive.getAsBoolean();
        followLog();
        if (wasAlive && launch.readiness().run()) {
            return true;
        }
        if (System.nanoTime() - lastProgress > TIMEOUT.toNanos()) {
            throw failure("is still not ready after " + TIMEOUT.toMinutes() + " minutes; `cairn down` stops it");
        }
        if (!wasAlive) {
            if (lines.stream().noneMatch(line -> line.contains(LINGERING_SESSIONS))) {
                throw failure("stopped while starting");
            }
            lines.clear();
            start();
        }
        return false;
    }

    private void start() throws IOException, InterruptedException {
        launch.preparation().run();
        alive = table.start(launch, logFile)::isAlive;
    }

    private void followLog() throws IOException {
        for (String line : log.newLines()) {
            lines.add(line);
            Matcher download = DOWNLOAD.matcher(line);
            if (download.find()) {
                progress.say("  " + download.group(1));
                lastProgress = System.nanoTime();
            }
        }
    }

    private CairnException failure(String what) {
        return CairnException.unavailable(
                "start_failed", launch.name() + " " + what + ". From " + logFile + ":\n" + StartupDiagnosis.of(lines));
    }
}
