package dev.cairn.embedded.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Save the database, the secrets and the settings in one file. The server may be running.")
final class BackupCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file or a folder. Default: backups/ in the home.")
    @Nullable
    Path target;

    @Mixin
    BackupOptions installation;

    private record Saved(String file, long bytes) {}

    @Override
    public Integer call() throws Exception {
        Path file = installation.run(BackupOptions.Requirement.DATA, backups -> backups.backUp(target));
        return installation.print(
                new Saved(file.toString(), Files.size(file)),
                "Saved " + file + ". It holds secrets, so keep it private.");
    }
}
