package dev.cairn.evals.report;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A subcommand of {@code cairn eval}: it measures, and its report is printed as tables or as JSON. */
public abstract class Benchmark implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Print the report as JSON instead of tables.")
    boolean json;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the report to this file, as JSON.")
    @Nullable
    Path out;

    /** A record whose components are the JSON report. */
    public interface Report {
        String text();

        /** False makes the command exit with 1. */
        default boolean passed() {
            return true;
        }
    }

    protected abstract Report measure(Progress progress);

    @Override
    public final Integer call() {
        Report report = measure(new Progress(spec.commandLine().getErr()));
        String document = Json.tree(report).toPrettyString();
        spec.commandLine().getOut().println(json ? document : report.text().stripTrailing());
        if (out != null) {
            write(out, document + "\n");
        }
        return report.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    protected static void write(Path file, String text) {
        try {
            Files.writeString(file, text);
        } catch (IOException e) {
            throw CairnException.invalid(
                    "unwritable_report", "Cannot write " + file + ". Check that its folder exists and is yours.");
        }
    }
}
