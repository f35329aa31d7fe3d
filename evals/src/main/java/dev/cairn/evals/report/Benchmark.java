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

/**
 * Serves as the base class of the {@code cairn eval} subcommands, and prints the report that a subclass returns as
 * tables or as JSON.
 */
public abstract class Benchmark implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Print the report as JSON instead of tables.")
    boolean json;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write the report to this file, as JSON.")
    @Nullable
    Path out;

    private final StringBuilder notes = new StringBuilder();
    private boolean failed;

    /** Runs the benchmark and returns its report. The record's components become the report's fields. */
    protected abstract Record measure(ProgressLog progress) throws IOException;

    @Override
    public final Integer call() throws IOException {
        Record report = measure(new ProgressLog(spec.commandLine().getErr()));
        String document = Json.tree(report).toPrettyString();
        spec.commandLine()
                .getOut()
                .println(json ? document : (ReportFormatter.format(report) + "\n\n" + notes).stripTrailing());
        if (out != null) {
            write(out, document + "\n");
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    /** Adds a line below the tables. */
    protected final void note(String line) {
        notes.append(line).append('\n');
    }

    /** Makes the command exit with 1, once the report is printed. */
    protected final void fail(String line) {
        failed = true;
        note(line);
    }

    protected static void require(boolean valid, String rule) {
        if (!valid) {
            throw CairnException.invalid("invalid_option", rule);
        }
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
