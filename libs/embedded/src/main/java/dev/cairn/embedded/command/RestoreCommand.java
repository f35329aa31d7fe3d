package dev.cairn.embedded.command;

import dev.cairn.embedded.backup.BackupFile;
import dev.cairn.embedded.backup.BackupService;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Load a backup, with its users, tokens and queued jobs.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file that `cairn backup` made.")
    Path file;

    @Option(names = "--replace", description = "Replace the data that is here, after backing it up.")
    boolean replace;

    @Mixin
    BackupOptions installation;

    @Override
    public Integer call() throws Exception {
        try (BackupFile backup = BackupFile.open(file)) {
            BackupService.Restored restored = installation.run(
                    BackupOptions.Requirement.A_NEW_BUILD, backups -> backups.restore(backup, replace));
            String start = installation.compose ? "docker compose up -d --wait" : "cairn up";
            installation.print(
                    restored,
                    "Restored the backup of " + restored.madeAt() + ". "
                            + (restored.running() ? "Cairn is running on it." : "Start it with `" + start + "`.")
                            + erasing(restored) + "\n" + whatIsBack(restored)
                            + "\nTokens made since the backup do not work. Make them again, and run `cairn connect`"
                            + " for each host that was connected since."
                            + (restored.safetyBackup() == null
                                    ? ""
                                    : "\nWhat it replaced is in " + restored.safetyBackup()
                                            + ", which Cairn never deletes."));
            return restored.running() && restored.erasing() != BackupService.ErasureStatus.DONE ? 1 : 0;
        }
    }

    private static String erasing(BackupService.Restored restored) {
        if (restored.erasing() == BackupService.ErasureStatus.DONE) {
            return restored.reapplied() ? "\nErasures made since then have been repeated." : "";
        }
        return restored.running() && restored.erasing() == BackupService.ErasureStatus.FAILED
                ? "\nRepeating an erasure failed, so Cairn answers 503. Its log gives the cause, and `cairn doctor` says what to do."
                : "\nIt answers 503 until it has erased again what was erased since then.";
    }

    private static String whatIsBack(BackupService.Restored restored) {
        if (!restored.reapplied()) {
            return "What was erased or revoked since then is back: erase and revoke it again.";
        }
        return "Tokens, users, members and spaces that were revoked or removed since then stay so."
                + "\nMemories, webhooks, shares and publications that were only deleted or"
                + " withdrawn are back, as are purged conversations."
                + (restored.erasuresToRepeat() == 0
                        ? ""
                        : "\nErasures that had not run, or whose words are not known: " + restored.erasuresToRepeat()
                                + ". Send them again.");
    }
}
