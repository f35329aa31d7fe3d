package dev.cairn.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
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

    /** Prints the reply under {@code --json}, else the text. */
    protected final void print(JsonNode reply, String text) {
        spec.commandLine().getOut().println(json ? Json.write(reply) : TerminalText.printable(text));
    }

    /** Tells the person something without disturbing what a script reads. */
    protected final void note(String text) {
        spec.commandLine().getErr().println(TerminalText.printable(text));
    }

    protected final PrintWriter errors() {
        return spec.commandLine().getErr();
    }

    final boolean wantsJson() {
        return json;
    }
}
