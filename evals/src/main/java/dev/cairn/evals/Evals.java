package dev.cairn.evals;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.answers.AnswersBenchmark;
import dev.cairn.evals.console.ConsoleBenchmark;
import dev.cairn.evals.evolve.EvolveBenchmark;
import dev.cairn.evals.faults.FaultsBenchmark;
import dev.cairn.evals.governance.GateAndReminderBenchmark;
import dev.cairn.evals.hooks.HooksBenchmark;
import dev.cairn.evals.load.LoadBenchmark;
import dev.cairn.evals.peers.PeersBenchmark;
import dev.cairn.evals.recall.RecallBenchmark;
import dev.cairn.evals.scale.IngestBenchmark;
import dev.cairn.evals.scale.ScaleBenchmark;
import dev.cairn.evals.scale.SearchSpeedBenchmark;
import dev.cairn.evals.work.WorkBenchmark;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Runs the {@code cairn eval} command, whose benchmarks use Cairn only through its public API. */
@Command(
        name = "cairn eval",
        description = "Measure a running Cairn.",
        subcommands = {
            WorkBenchmark.class,
            RecallBenchmark.class,
            PeersBenchmark.class,
            SearchSpeedBenchmark.class,
            ScaleBenchmark.class,
            IngestBenchmark.class,
            LoadBenchmark.class,
            FaultsBenchmark.class,
            EvolveBenchmark.class,
            AnswersBenchmark.class,
            HooksBenchmark.class,
            ConsoleBenchmark.class,
            GateAndReminderBenchmark.class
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
