package dev.cairn.embedded.command;

import dev.cairn.core.error.CairnException;
import dev.cairn.embedded.deployment.Deployment;
import dev.cairn.embedded.host.ProgressPrinter;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The part of the {@code cairn} command that runs the servers of this machine. */
@Command(
        name = "cairn",
        subcommands = {
            UpCommand.class,
            DownCommand.class,
            StatusCommand.class,
            LogsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            UpgradeCommand.class
        })
public final class EmbeddedMain {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private EmbeddedMain() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new EmbeddedMain())
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
                .execute(arguments));
    }

    static Deployment deployment() throws IOException {
        return new Deployment(System.getenv(), new ProgressPrinter(System.err));
    }

    /** Returns the folder of the {@code cairn} script, which the script passes as a system property. */
    static Path distribution() {
        return Path.of(System.getProperty("cairn.root", "")).toAbsolutePath();
    }

    private static int report(Exception failure) throws Exception {
        if (failure instanceof CairnException refusal) {
            System.err.println("cairn: " + refusal.detail());
        } else if (failure instanceof IOException) {
            System.err.println("cairn: " + failure.getClass().getSimpleName() + ": " + failure.getMessage()
                    + "\nCheck that CAIRN_HOME and CAIRN_CACHE are folders of yours, with room on their disks.");
        } else {
            throw failure;
        }
        return CommandLine.ExitCode.SOFTWARE;
    }
}
