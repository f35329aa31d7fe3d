package dev.cairn.embedded.deployment;

import dev.cairn.embedded.host.Folders;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The paths of the files and folders in CAIRN_HOME. */
public record CairnHome(Path root) {
    private static final String LOG_SUFFIX = ".log";

    /**
     * Returns the home with symbolic links resolved, because its running servers are recognised by this path. The
     * folder need not exist.
     */
    public static CairnHome of(Settings settings) throws IOException {
        Path existing = settings.home();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return new CairnHome(existing.toRealPath().resolve(existing.relativize(settings.home())));
    }

    /**
     * Creates the home and its subfolders, accessible only to their owner. When Cairn runs as root, the home is later
     * opened so that PostgreSQL's account can reach its data. Everything inside therefore needs private permissions of
     * its own.
     */
    void provide() throws IOException {
        for (Path folder : List.of(root, logs(), run())) {
            Folders.provide(folder, "rwx------", "CAIRN_HOME");
        }
        if (Settings.runningAsRoot() && Files.isRegularFile(config())) {
            Folders.permit(config(), "rw-------");
        }
    }

    public Path config() {
        return root.resolve(Settings.CONFIG_FILE);
    }

    public Path secrets() {
        return root.resolve(Settings.SECRETS_FILE);
    }

    Path server() {
        return root.resolve(Settings.SERVER_FILE);
    }

    Path postgres() {
        return root.resolve("postgres");
    }

    Path backups() {
        return root.resolve("backups");
    }

    Path kafka() {
        return root.resolve("kafka");
    }

    Path builds() {
        return run().resolve("builds");
    }

    Path layout() {
        return run().resolve("layout.json");
    }

    Path databaseName() {
        return run().resolve("database.txt");
    }

    Path lastStart() {
        return root.resolve(Settings.WANTED_FILE);
    }

    Path lock() {
        return run().resolve("lock");
    }

    public Path log(String process) {
        return logs().resolve(process + LOG_SUFFIX);
    }

    /** Returns the names of the processes that have a log. */
    public List<String> logged() throws IOException {
        return Folders.children(logs()).stream()
                .map(file -> file.getFileName().toString())
                .filter(name -> name.endsWith(LOG_SUFFIX))
                .map(name -> name.substring(0, name.length() - LOG_SUFFIX.length()))
                .toList();
    }

    private Path logs() {
        return root.resolve("logs");
    }

    private Path run() {
        return root.resolve("run");
    }
}
