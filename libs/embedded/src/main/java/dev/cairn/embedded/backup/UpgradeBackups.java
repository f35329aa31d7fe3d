package dev.cairn.embedded.backup;

import dev.cairn.embedded.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * Names and prunes the backups that upgrades make. Old ones are deleted, because a backup keeps text that a user may
 * since have erased.
 */
public final class UpgradeBackups {
    /** Two are kept, so that repeating a failed upgrade does not delete the backup from before the first attempt. */
    private static final int KEPT = 2;

    private static final Duration KEPT_FOR = Duration.ofDays(14);
    private static final String ENDING = "-upgrade.zip";

    private UpgradeBackups() {}

    static String name(Instant time) {
        return BackupFile.name(time).replace(".zip", ENDING);
    }

    public static void prune(Path folder) throws IOException {
        List<Path> newestFirst = Folders.children(folder).stream()
                .filter(file -> file.getFileName().toString().matches("cairn-[\\d-]+" + ENDING))
                .sorted(Comparator.reverseOrder())
                .toList();
        Instant expired = Instant.now().minus(KEPT_FOR);
        for (Path file : newestFirst) {
            if (newestFirst.indexOf(file) >= KEPT
                    || Files.getLastModifiedTime(file).toInstant().isBefore(expired)) {
                Files.delete(file);
            }
        }
    }
}
