package dev.cairn.evals;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.answers.AnswersCommand;
import dev.cairn.evals.console.ConsoleCommand;
import dev.cairn.evals.evolve.EvolveCommand;
import dev.cairn.evals.faults.FaultsCommand;
import dev.cairn.evals.governance.GovernanceCommand;
import dev.cairn.evals.hooks.HooksCommand;
import dev.cairn.evals.load.LoadCommand;
import dev.cairn.evals.peers.PeersCommand;
import dev.cairn.evals.recall.RecallCommand;
import dev.cairn.evals.scale.ScaleCommand;
import dev.cairn.evals.work.WorkCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** {@code cairn eval}: benchmarks that reach Cairn only through its public API. */
@Command(
        name = "cairn eval",
        description = "Measure a running Cairn.",
        subcommands = {
            WorkCommand.class,
            RecallCommand.class,
            PeersCommand.class,
            ScaleCommand.class,
            LoadCommand.class,
            FaultsCommand.class,
            EvolveCommand.class,
            AnswersCommand.class,
            HooksCommand.class,
            ConsoleCommand.class,
            GovernanceCommand.class
        })
public final class Evals {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Evals() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Evals())
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExecutionExceptionHandler(Evals::report)
                .execute(args));
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof CairnException known)) {
            throw failure;
        }
        command.getErr().println("cairn eval: " + known.detail());
        return CommandLine.ExitCode.SOFTWARE;
    }
}
