package dev.cairn.embedded.backup;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import dev.cairn.core.text.Labelled;
import dev.cairn.embedded.host.Folders;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Backs up, restores and upgrades an {@link Installation}. */
public final class BackupService {
    /**
     * The setting that holds the archive's encryption key. It is kept out of backups, because a key must not be stored
     * with the data that it encrypts.
     */
    private static final String ARCHIVE_KEY = "CAIRN_ARCHIVE_KEY";

    /** These settings describe one machine, such as its addresses, so they are not restored from a backup. */
    private static final Set<String> MACHINE_SPECIFIC = Set.of(
            "CAIRN_PORT",
            "CAIRN_BIND",
            "CAIRN_CACHE",
            "CAIRN_URL",
            "CAIRN_TOKEN",
            "CAIRN_DB_URL",
            "CAIRN_DB_PASSWORD",
            "CAIRN_KAFKA_SERVERS");

    private static final Duration ERASURE_POLL = Duration.ofMillis(500);
    private static final Duration ERASURE_TIMEOUT = Duration.ofMinutes(15);

    /**
     * The status of the erasures that a restore repeats, because the backup still holds what they erased. The server
     * answers 503 until they are done.
     */
    public enum ErasureStatus implements Labelled {
        DONE,
        UNFINISHED,
        FAILED
    }

    /**
     * The outcome of a restore.
     *
     * @param safetyBackup the path of the backup that was made of the replaced data; null if the database was empty
     * @param reapplied whether the revocations (of tokens, users and members) and erasures made since the backup were
     *     applied again
     * @param erasuresToRepeat how many erasures could not be fully applied again, and must be sent again by the user
     */
    public record Restored(
            Instant madeAt,
            boolean running,
            @Nullable String safetyBackup,
            boolean reapplied,
            int erasuresToRepeat,
            ErasureStatus erasing) {}

    private final Installation installation;
    private final ProgressPrinter progress;

    public BackupService(Installation installation, ProgressPrinter progress) {
        this.installation = installation;
        this.progress = progress;
    }

    /** Makes a backup and returns its file. {@code target} is a file, a folder, or null for the default folder. */
    public Path backUp(@Nullable Path target) throws IOException, InterruptedException {
        Instant now = Instant.now();
        Path place = target == null ? backupFolder() : target.toAbsolutePath();
        Path file = Files.isDirectory(place) ? place.resolve(BackupFile.name(now)) : place;
        if (!Files.isDirectory(Objects.requireNonNull(file.getParent()))) {
            throw CairnException.invalid(
                    "unusable_folder", "There is no folder " + file.getParent() + " to write the backup in.");
        }
        if (Files.exists(file)) {
            throw CairnException.conflict(
                    "backup_exists", file + " exists, and a backup replaces no file. Name another, or a folder.");
        }
        int schema = schema();
        Map<String, String> settings = new TreeMap<>(EnvFile.read(installation.settingsFile()));
        if (settings.remove(ARCHIVE_KEY) != null) {
            progress.say(ARCHIVE_KEY + " is not in the backup. Keep it somewhere else: a restored server needs it.");
        }
        return write(file, new BackupFile.Manifest(BackupFile.FORMAT, schema, now, installation.secrets(), settings));
    }

    /** Backs up the database alone. That is enough to undo an upgrade, which changes neither secrets nor settings. */
    private Path backUpDatabase() throws IOException, InterruptedException {
        Instant now = Instant.now();
        Path file = backupFolder().resolve(UpgradeBackups.name(now));
        return write(file, new BackupFile.Manifest(BackupFile.FORMAT, schema(), now, Map.of(), Map.of()));
    }

    private Path backupFolder() {
        return Folders.provide(installation.backups(), "rwx------", "CAIRN_HOME");
    }

    private Path write(Path file, BackupFile.Manifest manifest) throws IOException, InterruptedException {
        return progress.during("Backing up to " + file, () -> {
            BackupFile.write(file, manifest, out -> DatabaseDumps.dump(installation, out));
            return file;
        });
    }

    /** Restores the backup, and restarts the services if they were running. */
    public Restored restore(BackupFile backup, boolean replace) throws IOException, InterruptedException {
        DatabaseDumps.Contents present = DatabaseDumps.inspect(installation);
        if (present.tables() && present.schema() == 0) {
            throw CairnException.conflict(
                    "foreign_database", "The database has tables that are not Cairn's. Restore into an empty one.");
        }
        if (present.data() && !replace) {
            throw CairnException.conflict(
                    "holds_data",
                    "This Cairn holds data. Restore into a new CAIRN_HOME, or add --replace, which backs up what is here and then replaces it.");
        }
        boolean wasRunning = installation.stopServices();
        Path safety = present.tables() ? whileStopped(() -> backUp(null)) : null;
        OptionalInt toRepeat = whileStopped(
                () -> progress.during("Loading the database", () -> DatabaseDumps.load(installation, backup)));
        // Restore the secrets only if the backup is from another server, which is when toRepeat is empty. An older
        // backup of this server may hold an admin token that has since been replaced.
        if (toRepeat.isEmpty()) {
            Map<String, String> secrets = new TreeMap<>(installation.secrets());
            secrets.putAll(portable(backup.manifest().secrets()));
            installation.setSecrets(secrets);
        }
        addSettings(portable(backup.manifest().settings()));
        ErasureStatus erasing = DatabaseDumps.erasing(installation);
        if (wasRunning) {
            installation.start();
            if (erasing != ErasureStatus.DONE) {
                erasing = progress.during("Erasing again what was erased since the backup", this::awaitErasures);
            }
        }
        return new Restored(
                backup.manifest().createdAt(),
                wasRunning,
                safety == null ? null : safety.toString(),
                toRepeat.isPresent(),
                toRepeat.orElse(0),
                erasing);
    }

    private ErasureStatus awaitErasures() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(ERASURE_TIMEOUT);
        ErasureStatus erasing;
        do {
            Thread.sleep(ERASURE_POLL.toMillis());
            erasing = DatabaseDumps.erasing(installation);
        } while (erasing == ErasureStatus.UNFINISHED && Instant.now().isBefore(deadline));
        return erasing;
    }

    /**
     * Backs up the database and starts the new build, which migrates it. Returns the backup's file. The services are
     * stopped first, so that the backup includes every acknowledged write.
     */
    public Path upgrade() throws IOException, InterruptedException {
        schema();
        DatabaseDumps.checkDumpWorks(installation);
        installation.stopServices();
        Path backup = whileStopped(this::backUpDatabase);
        try {
            installation.start();
        } catch (CairnException e) {
            throw new CairnException(
                    e.kind(),
                    e.code(),
                    e.detail() + "\nTo go back, run this with the earlier version: cairn restore --replace " + backup,
                    null);
        }
        UpgradeBackups.prune(installation.backups());
        return backup;
    }

    private int schema() throws IOException, InterruptedException {
        int schema = DatabaseDumps.inspect(installation).schema();
        if (schema == 0) {
            throw CairnException.notFound(
                    "no_data",
                    "Cairn has never run on this database. Check CAIRN_DB_URL or, under Compose, COMPOSE_PROJECT_NAME.");
        }
        return schema;
    }

    /**
     * Runs a step after the caller has stopped the services. If the step fails, it keeps them from being restarted,
     * because a new build would migrate the database without a backup.
     */
    private <T> T whileStopped(ProgressPrinter.Step<T> step) throws IOException, InterruptedException {
        try {
            return step.run();
        } catch (CairnException | IOException e) {
            installation.keepStopped();
            String cause = e instanceof CairnException known ? known.detail() : e.toString();
            throw CairnException.unavailable(
                    "left_stopped",
                    cause + "\nCairn is stopped, and its data is unchanged. Mend the cause and run this again.");
        }
    }

    private static Map<String, String> portable(Map<String, String> values) {
        Map<String, String> portable = new TreeMap<>(values);
        portable.keySet().removeAll(MACHINE_SPECIFIC);
        portable.keySet()
                .removeIf(name -> name.startsWith("KAFKA_")
                        || HttpProxy.VARIABLES.matcher(name).matches());
        return portable;
    }

    /** Adds the backup's settings to the settings file. The existing settings and comments are kept. */
    private void addSettings(Map<String, String> settings) throws IOException {
        Path file = installation.settingsFile();
        settings.keySet().removeAll(EnvFile.read(file).keySet());
        if (!settings.isEmpty()) {
            EnvFile.append(file, settings);
        }
    }
}
