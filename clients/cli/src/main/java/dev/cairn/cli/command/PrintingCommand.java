package dev.cairn.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A subcommand that prints text, or JSON. It fails by throwing {@code CairnException}. */
public abstract class PrintingCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Print the reply as JSON.")
    boolean json;

    protected abstract ExitCode run() throws IOException;

    @Override
    public final Integer call() {
        try {
            return run().code();
        } catch (IOException e) {
            throw CairnException.invalid(
                    "cannot_write", "Cannot write a file (" + e + "). Mend that, and run this command again.");
        }
    }

    /** Prints the reply as JSON with {@code --json}, and otherwise the text. Always returns {@code OK}. */
    public final ExitCode print(Object reply, String text) {
        spec.commandLine().getOut().println(json ? Json.write(reply) : TerminalTextSanitizer.printable(text));
        return ExitCode.OK;
    }

    /** Prints a job's result, formatted by the function, or the job's status if it has not succeeded. */
    protected final ExitCode print(JobReply job, Function<JsonNode, String> wording) {
        print(job.json(), job.succeeded() ? wording.apply(job.result()) : job.progress());
        return job.failed() ? ExitCode.FAILED : ExitCode.OK;
    }

    /** Prints a page of a list as a table, with the cells that the function gives for each item. */
    protected final ExitCode printTable(JsonNode page, String whenEmpty, Function<JsonNode, List<String>> cells) {
        return print(page, TextTable.of(page, whenEmpty, cells));
    }

    /**
     * Whether there is a terminal at which to ask the user. Java 22 to 24 also report one when input is a pipe; {@link
     * #agrees} then takes the end of input as "no".
     */
    @SuppressWarnings("SystemConsoleNull")
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    /** Asks a question at the terminal, and returns true only for the answer "y" or "yes". */
    protected static boolean agrees(String question) {
        String answer = Objects.requireNonNull(System.console()).readLine("%s [y/N] ", question);
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    /** Prints a message on standard error, so that it does not mix with the output that a script reads. */
    public final void note(String text) {
        spec.commandLine().getErr().println(TerminalTextSanitizer.printable(text));
    }

    public final PrintWriter errors() {
        return spec.commandLine().getErr();
    }

    protected final boolean wantsJson() {
        return json;
    }
}
