package dev.cairn.embedded.command;

import dev.cairn.core.json.Json;
import dev.cairn.embedded.backup.BackupService;
import dev.cairn.embedded.backup.ComposeInstallation;
import dev.cairn.embedded.deployment.Deployment;
import dev.cairn.embedded.host.ProgressPrinter;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The options that backup, restore and upgrade share. */
final class BackupOptions {
    @Option(names = "--compose", description = "Work on the containers of compose.yaml, and not on CAIRN_HOME.")
    boolean compose;

    @Option(names = "--json", description = "Print the outcome as JSON.")
    boolean json;

    /** The operation that a command runs on the backup service. */
    interface Work<T> {
        T with(BackupService backups) throws IOException, InterruptedException;
    }

    /** What a command needs before it starts: stored data, freshly built container images (under Compose), or both. */
    enum Requirement {
        DATA,
        A_NEW_BUILD,
        DATA_AND_A_NEW_BUILD
    }

    <T> T run(Requirement need, Work<T> work) throws IOException, InterruptedException {
        ProgressPrinter progress = new ProgressPrinter(System.err);
        if (!compose) {
            Deployment deployment = EmbeddedMain.deployment();
            if (need != Requirement.A_NEW_BUILD) {
                deployment.requireData();
            }
            return deployment.maintain(
                    EmbeddedMain.distribution(), installation -> work.with(new BackupService(installation, progress)));
        }
        ComposeInstallation installation =
                ComposeInstallation.open(EmbeddedMain.distribution(), System.getenv(), progress);
        // Only container images are built here. For a local home, the {@code cairn} script has already built the jars.
        if (need != Requirement.DATA) {
            installation.build();
        }
        return work.with(new BackupService(installation, progress));
    }

    int print(Object outcome, String text) {
        System.out.println(json ? Json.write(outcome) : text);
        return 0;
    }
}
