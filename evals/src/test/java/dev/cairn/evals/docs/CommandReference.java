package dev.cairn.evals.docs;

import static dev.cairn.evals.docs.Markdown.code;
import static java.util.stream.Collectors.joining;

import dev.cairn.evals.Evals;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Describes the commands from picocli's model of the three programs behind {@code ./cairn}. */
final class CommandReference {
    private CommandReference() {}

    static String commands() throws IOException, ReflectiveOperationException {
        URL[] jars = {jar("libs/embedded/target/cairn-embedded-all.jar"), jar("clients/cli/target/cairn-cli.jar")};
        try (URLClassLoader packaged = new URLClassLoader(jars, CommandLine.class.getClassLoader())) {
            CommandLine server = new CommandLine(packaged.loadClass("dev.cairn.embedded.command.EmbeddedMain"));
            CommandLine client = (CommandLine) packaged.loadClass("dev.cairn.cli.Cairn")
                    .getMethod("commandLine", String[].class)
                    .invoke(null, (Object) new String[0]);
            return section("Running the server", server)
                    + section("Using a server", client)
                    + section("Benchmarks", new CommandLine(Evals.class));
        }
    }

    private static URL jar(String path) throws IOException {
        return Path.of("..", path).toUri().toURL();
    }

    private static String section(String title, CommandLine program) {
        return "\n## " + title + "\n"
                + below(program).map(CommandReference::describe).collect(joining());
    }

    private static Stream<CommandSpec> below(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .distinct()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                .sorted(Comparator.comparing(CommandLine::getCommandName))
                .flatMap(command -> Stream.concat(Stream.of(command.getCommandSpec()), below(command)));
    }

    private static String describe(CommandSpec command) {
        Stream<OptionSpec> options = command.options().stream()
                .filter(option -> !option.usageHelp())
                .sorted(Comparator.comparing(OptionSpec::longestName));
        String rows = Stream.concat(command.positionalParameters().stream(), options)
                .filter(argument -> !argument.hidden())
                .map(argument -> Markdown.row(code(label(argument)), String.join(" ", argument.description())))
                .collect(joining());
        String description =
                String.join(" ", command.usageMessage().description()).replace("%n", " ");
        return "\n### %s\n\n%s\n%s"
                .formatted(
                        command.qualifiedName(),
                        Markdown.text(description),
                        rows.isEmpty() ? "" : Markdown.header("Argument", "Meaning") + rows);
    }

    private static String label(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            String names = String.join(", ", option.names());
            return (option.negatable() ? names.replace("--", "--[no-]") : names)
                    + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
        }
        return argument.paramLabel() + (argument.isMultiValue() ? "…" : "");
    }
}
