package dev.cairn.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.json.Json;
import java.io.Console;
import java.io.PrintWriter;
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

    protected abstract ExitCode run();

    @Override
    public final Integer call() {
        return run().code();
    }

    /** Prints the reply under {@code --json}, else the text. A command that ends with it has succeeded. */
    protected final ExitCode print(JsonNode reply, String text) {
        spec.commandLine().getOut().println(json ? Json.write(reply) : TerminalText.printable(text));
        return ExitCode.OK;
    }

    /** Prints a job's result in the given words, or else how far the job has come. */
    protected final ExitCode print(JobReply job, Function<JsonNode, String> wording) {
        print(job.json(), job.succeeded() ? wording.apply(job.result()) : job.progress());
        return job.failed() ? ExitCode.FAILED : ExitCode.OK;
    }

    /** Asks a question that only "y" or "yes" agrees to. Input that has ended, as without a terminal, is a no. */
    protected static boolean agrees(Console terminal, String question) {
        String answer = terminal.readLine("%s [y/N] ", question);
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    /** Tells the person something without disturbing what a script reads. */
    protected final void note(String text) {
        spec.commandLine().getErr().println(TerminalText.printable(text));
    }

    protected final PrintWriter errors() {
        return spec.commandLine().getErr();
    }

    protected final boolean wantsJson() {
        return json;
    }
}
