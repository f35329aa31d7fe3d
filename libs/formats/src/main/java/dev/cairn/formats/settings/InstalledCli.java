package dev.cairn.formats.settings;

import dev.cairn.formats.files.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Manages the copy of the CLI's jar in Cairn's home. Hooks run that copy and the gateway serves it, so rebuilding the
 * project does not disturb them.
 */
public final class InstalledCli {
    private static final String FOLDER = "bin";

    private InstalledCli() {}

    public static Path jar(Path home) {
        return home.resolve(FOLDER).resolve("cairn-cli.jar");
    }

    public static boolean isCopyOf(Path built, Path home) throws IOException {
        return Files.exists(jar(home)) && Files.mismatch(built, jar(home)) < 0;
    }

    /** Replaces the copy in one step, so that a hook which is running keeps the old one. */
    public static void install(Path built, Path home) throws IOException {
        if (!isCopyOf(built, home)) {
            Files.createDirectories(home.resolve(FOLDER));
            AtomicFile.replace(jar(home), draft -> Files.copy(built, draft, StandardCopyOption.REPLACE_EXISTING));
        }
    }
}
