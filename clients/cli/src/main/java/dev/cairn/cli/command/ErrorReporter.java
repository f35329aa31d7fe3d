package dev.cairn.cli.command;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a command's failure as one line on standard error and an exit code. */
public final class ErrorReporter {
    /** The JVM puts this character in place of bytes that the locale's character set cannot decode. */
    private static final char UNDECODED = '\uFFFD';

    private ErrorReporter() {}

    record Problem(int status, String code, String detail) {}

    /** Runs the command, unless the locale has garbled its arguments and they would be stored that way. */
    public static int runIfReadable(ParseResult parsed) {
        boolean garbled = !"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                && parsed.originalArgs().stream().anyMatch(argument -> argument.indexOf(UNDECODED) >= 0);
        if (garbled) {
            throw new ParameterException(
                    parsed.commandSpec().commandLine(),
                    "An argument has characters that this locale cannot carry. Set LC_ALL=C.UTF-8.");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    public static int reportUsageError(ParameterException failure, String[] args) {
        CommandLine command = failure.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE.code();
        }
        command.getErr().println("cairn: " + failure.getMessage());
        UnmatchedArgumentException.printSuggestions(failure, command.getErr());
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return ExitCode.USAGE.code();
    }

    public static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof CairnException known)) {
            throw failure;
        }
        command.getErr().println("cairn: " + TerminalTextSanitizer.printable(known.detail()));
        if (command.getCommand() instanceof PrintingCommand asked && asked.wantsJson()) {
            command.getOut().println(Json.write(new Problem(known.kind().status(), known.code(), known.detail())));
        }
        return ExitCode.of(known).code();
    }
}
