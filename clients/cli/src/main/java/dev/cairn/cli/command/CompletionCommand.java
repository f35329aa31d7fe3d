package dev.cairn.cli.command;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands in bash and zsh.",
        footer = "%nAdd to ~/.bashrc or ~/.zshrc:  source <(cairn completion)")
public final class CompletionCommand implements Runnable {
    /**
     * The subcommands that are not in this jar, but that the {@code cairn} script in Cairn's repository provides. They
     * are completed only when that script runs this command, which it shows by setting {@code cairn.root}.
     */
    private static final List<String> SERVER_COMMANDS =
            List.of("up", "down", "status", "logs", "backup", "restore", "upgrade", "release", "eval");

    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        CommandSpec root = spec.root();
        if (System.getProperty("cairn.root") != null) {
            SERVER_COMMANDS.forEach(name -> root.addSubcommand(name, CommandSpec.create()));
        }
        spec.commandLine().getOut().println(AutoComplete.bash(root.name(), root.commandLine()));
    }
}
