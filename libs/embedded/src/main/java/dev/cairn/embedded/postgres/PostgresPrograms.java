package dev.cairn.embedded.postgres;

import dev.cairn.embedded.conda.CondaForge;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.FileLocks;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Installs and locates the programs of PostgreSQL with pgvector. They are kept in Cairn's cache folder, which every
 * CAIRN_HOME shares.
 */
public final class PostgresPrograms {
    /** The version is pinned, because a data folder can be opened only by the major version that made it. */
    public static final int MAJOR_VERSION = 18;

    private static final List<String> PACKAGES = List.of("postgresql=" + MAJOR_VERSION, "pgvector>=0.8");

    private final Path prefix;

    private PostgresPrograms(Path prefix) {
        this.prefix = prefix;
    }

    /** Installs the programs unless they are there. Any number of processes may ask at once. */
    public static PostgresPrograms provide(Settings settings, ProgressPrinter progress)
            throws IOException, InterruptedException {
        Path cache = settings.cache();
        PostgresPrograms programs = new PostgresPrograms(cache.resolve("postgresql-" + MAJOR_VERSION));
        if (!programs.installed()) {
            Folders.provide(cache, "rwxr-xr-x", "CAIRN_CACHE");
        }
        PostgresAccount.grantAccess(cache, "CAIRN_CACHE");
        if (programs.installed()) {
            return programs;
        }
        return FileLocks.run(
                cache.resolve("install.lock"),
                progress,
                "another process that is installing PostgreSQL",
                () -> programs.installed() ? programs : programs.install(new CondaForge(settings, progress)));
    }

    /** Returns the command for one of the programs, such as {@code pg_dump}, run as PostgreSQL's account. */
    public ExternalCommand command(String program) {
        return PostgresAccount.command(prefix.resolve("bin").resolve(program).toString());
    }

    private boolean installed() {
        return Files.exists(completionMark()) && Files.isExecutable(prefix.resolve("bin/postgres"));
    }

    /**
     * Returns the file that is written when an install has finished. Installing to a temporary folder and renaming it
     * would not work, because conda writes the folder's path into the programs.
     */
    private Path completionMark() {
        return prefix.resolve("cairn-installed");
    }

    private PostgresPrograms install(CondaForge conda) throws IOException, InterruptedException {
        Folders.delete(prefix);
        conda.install("Installing PostgreSQL " + MAJOR_VERSION + " with pgvector in " + prefix, prefix, PACKAGES)
                .orFail(
                        "install_failed",
                        "Could not install PostgreSQL from conda-forge. Check the network and try again, or set"
                                + " CAIRN_DB_URL to a PostgreSQL with pgvector.");
        String version = command("postgres")
                .with("--version")
                .run()
                .orFail(
                        "install_failed",
                        "The PostgreSQL in " + prefix + " does not run. Set CAIRN_CACHE to a folder from which"
                                + " programs may be run, or set CAIRN_DB_URL.");
        Files.writeString(completionMark(), version);
        return this;
    }
}
