package dev.cairn.embedded.postgres;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.RandomSecret;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Ports;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A real PostgreSQL with pgvector and an empty database, for tests. It ends when closed, or else with the JVM. */
public final class ThrowawayPostgres implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration POLL = Duration.ofMillis(50);

    /**
     * A script that runs the server until the script's standard input closes, and then stops it and removes its folder.
     * That input also closes when the JVM is killed.
     */
    private static final String SUPERVISOR = """
            trap '' HUP INT TERM
            folder=$1; shift
            "$@" </dev/null &
            read -r _
            kill -QUIT $!; wait
            rm -rf "$folder"
            """;

    /**
     * Holds the running {@link #SUPERVISOR} scripts. If one were garbage collected, its input would close, which would
     * stop a server that may still be in use.
     */
    private static final Set<Process> SUPERVISORS = ConcurrentHashMap.newKeySet();

    private final Process supervisor;
    private final int port;
    private final String password;

    private ThrowawayPostgres(Process supervisor, int port, String password) {
        this.supervisor = supervisor;
        this.port = port;
        this.password = password;
        SUPERVISORS.add(supervisor);
    }

    /** Starts a server on a free loopback port, after installing PostgreSQL in the cache if it is not there. */
    public static ThrowawayPostgres start() {
        try {
            return start(PostgresPrograms.provide(Settings.load(), new ProgressPrinter(System.err)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while starting PostgreSQL", e);
        }
    }

    private static ThrowawayPostgres start(PostgresPrograms programs) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("cairn-postgres-");
        PostgresAccount.grantAccess(folder, "java.io.tmpdir");
        String password = RandomSecret.next();
        PostgresDataFolder data = new PostgresDataFolder(programs, folder.resolve("data"));
        data.prepare(password, false);

        int port = Ports.pick(List.of());
        Path log = folder.resolve("log");
        Process supervisor = data.server(port)
                .with("--fsync=off", "--full_page_writes=off", "--shared_buffers=64MB")
                .through("/bin/sh", "-c", SUPERVISOR, "sh", folder.toString())
                .builder()
                .redirectOutput(log.toFile())
                .start();
        ThrowawayPostgres server = new ThrowawayPostgres(supervisor, port, password);
        long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
        while (!data.isServed(port)) {
            if (System.nanoTime() - deadline > 0) {
                String output = Files.readString(log);
                server.close();
                throw CairnException.unavailable(
                        "postgres_failed", "PostgreSQL did not start:\n" + ExternalCommand.lastLines(output));
            }
            Thread.sleep(POLL.toMillis());
        }
        return server;
    }

    /** Returns the URL with user and password, in the form that CAIRN_DB_URL takes. */
    public String url() {
        return PostgresDataFolder.url(port).replace("@", ":" + password + "@");
    }

    /** Returns the JDBC URL, with user and password. */
    public String jdbcUrl() {
        return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
                .formatted(Ports.LOOPBACK, port, PostgresDataFolder.NAME, PostgresDataFolder.NAME, password);
    }

    public int port() {
        return port;
    }

    @Override
    public void close() {
        try {
            supervisor.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        supervisor.onExit().join();
        SUPERVISORS.remove(supervisor);
    }
}
