package dev.cairn.embedded.command;

import dev.cairn.embedded.backup.BackupService;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "upgrade", description = "Move the server to this version: build, back up, migrate and start.")
final class UpgradeCommand implements Callable<Integer> {
    @Mixin
    BackupOptions installation;

    private record Upgraded(String backup) {}

    @Override
    public Integer call() throws Exception {
        Path backup = installation.run(BackupOptions.Requirement.DATA_AND_A_NEW_BUILD, BackupService::upgrade);
        return installation.print(
                new Upgraded(backup.toString()),
                "Cairn is upgraded and ready. The backup from before is " + backup
                        + ". It is deleted after 14 days, or two more upgrades."
                        + "\nConnected agents keep working. `cairn doctor` says which need `cairn connect` again for what is new.");
    }
}
