package dev.cairn.embedded.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Digests;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A PostgreSQL data folder with Cairn's database in it, and the commands that serve it. */
public final class PostgresDataFolder {
    /** The name of both the database and its owner. */
    public static final String NAME = "cairn";

    /** The settings of every PostgreSQL that Cairn starts, including the one in compose.yaml. */
    public static final List<String> TUNING = List.of(
            // JIT is off, because compiling a search query takes longer than running it.
            "jit=off",
            // This keeps 100,000 half-precision vectors in memory, with their terms and indexes.
            "shared_buffers=256MB",
            "work_mem=16MB",
            "maintenance_work_mem=256MB",
            "random_page_cost=1.1",
            // This is enough for the connection pools of four services, with room for replicas.
            "max_connections=200",
            // Write-ahead log files are not reused, because a reused file would keep text that a user has erased.
            "wal_recycle=off",
            // PostgreSQL's errors are not logged, because they quote SQL statements and row values. Cairn's services
            // log the error codes instead.
            "log_min_messages=log",
            "log_min_error_statement=panic",
            "log_error_verbosity=terse",
            "log_checkpoints=off");

    private final PostgresPrograms programs;
    private final Path folder;

    public PostgresDataFolder(PostgresPrograms programs, Path folder) {
        this.programs = programs;
        this.folder = folder;
    }

    /** Returns the database's URL, without the password. */
    public static String url(int port) {
        return "postgresql://" + NAME + "@" + Ports.LOOPBACK + ":" + port + "/" + NAME;
    }

    /** Prepares the folder for a server start: creates it if it is missing, and sets the password. */
    public void prepare(String password, boolean durable) throws IOException, InterruptedException {
        if (Folders.children(folder).isEmpty()) {
            create(durable);
        }
        requireSameMajorVersion();
        PostgresAccount.reclaim(folder);
        removeStaleLock();
        Path passwordMark = folder.resolve("cairn-password.fingerprint");
        String fingerprint = Digests.fingerprint(password);
        if (!Files.exists(passwordMark) || !Files.readString(passwordMark).equals(fingerprint)) {
            execute(folder, "ALTER ROLE " + NAME + " PASSWORD '" + password.replace("'", "''") + "'", durable);
            PostgresAccount.own(Files.writeString(passwordMark, fingerprint));
        }
    }

    /** Returns the command that runs the server in the foreground, on loopback only. */
    public ExternalCommand server(int port) {
        return programs.command("postgres")
                .with("-D", folder.toString(), "-p", String.valueOf(port))
                .with("--listen_addresses=" + Ports.LOOPBACK, "--unix_socket_directories=")
                .with(TUNING.stream().map(setting -> "--" + setting).toList());
    }

    /** Whether a server has finished any recovery and takes connections. */
    public boolean isServed(int port) throws IOException, InterruptedException {
        return programs.command("pg_isready")
                .with("--host", Ports.LOOPBACK, "--port", String.valueOf(port), "--username", NAME)
                .run()
                .succeeded();
    }

    /**
     * Creates the data folder under a temporary name and then renames it, so that an interrupted first start leaves
     * nothing incomplete.
     */
    private void create(boolean durable) throws IOException, InterruptedException {
        Path draft = folder.resolveSibling(folder.getFileName() + ".new");
        Folders.delete(draft);
        PostgresAccount.own(Files.createDirectory(draft));
        programs.command("initdb")
                .with("--pgdata", draft.toString(), "--username", NAME)
                .with("--auth-host=scram-sha-256", "--auth-local=reject")
                .with("--encoding=UTF8", "--locale-provider=builtin", "--locale=C", "--builtin-locale=C.UTF-8")
                .with("--set=timezone=UTC", "--set=log_timezone=UTC")
                .with(durable ? List.of() : List.of("--no-sync"))
                .run()
                .orFail(
                        "postgres_failed",
                        "PostgreSQL could not create its data folder in " + folder.getParent() + ":");
        execute(draft, "CREATE DATABASE " + NAME, durable);
        Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Runs a statement in single-user mode, which needs no password and keeps the statement off the command line. */
    private void execute(Path data, String statement, boolean durable) throws IOException, InterruptedException {
        programs.command("postgres")
                .with("--single", "-D", data.toString(), "--exit_on_error=on", "--log_min_error_statement=panic")
                .with("--fsync=" + durable, "postgres")
                .run(statement + "\n")
                .orFail("postgres_failed", "PostgreSQL could not set up " + folder + ":");
    }

    private void requireSameMajorVersion() throws IOException {
        Path versionFile = folder.resolve("PG_VERSION");
        String version =
                Files.exists(versionFile) ? Files.readString(versionFile).strip() : "unknown";
        if (!version.equals(String.valueOf(PostgresPrograms.MAJOR_VERSION))) {
            throw CairnException.conflict(
                    "postgres_version",
                    folder + " holds data of PostgreSQL version " + version + ", and Cairn runs version "
                            + PostgresPrograms.MAJOR_VERSION + ". Upgrade it with pg_upgrade, or move it away.");
        }
    }

    /**
     * Deletes {@code postmaster.pid} unless the process that it names is serving this folder. PostgreSQL would refuse
     * to start if any process had that id, even a zombie. Deleting the file is safe, because PostgreSQL also detects a
     * running server by its shared memory.
     */
    private void removeStaleLock() throws IOException {
        Path lock = folder.resolve("postmaster.pid");
        if (!Files.exists(lock)) {
            return;
        }
        boolean held = Files.readString(lock, ISO_8859_1)
                .lines()
                .findFirst()
                .filter(pid -> pid.matches("[0-9]{1,10}"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .flatMap(process -> process.info().commandLine())
                .filter(commandLine -> commandLine.contains(folder.toString()))
                .isPresent();
        if (!held) {
            Files.delete(lock);
        }
    }
}
