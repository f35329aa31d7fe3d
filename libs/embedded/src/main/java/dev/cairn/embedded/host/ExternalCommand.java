package dev.cairn.embedded.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A program with its arguments and its whole environment. Pass secrets in the environment or on standard input, because
 * every user of the machine can read the arguments.
 */
public record ExternalCommand(List<String> words, Map<String, String> environment) {
    /** This many of a failed program's last lines are shown, which is enough to see the cause. */
    private static final int LINES_SHOWN = 15;

    /** A program's exit code, and its standard output and standard error combined. */
    public record Result(int exitCode, String output) {
        public boolean succeeded() {
            return exitCode == 0;
        }

        /** Returns the output. If the program failed, throws with the explanation and the end of the output. */
        public String orFail(String code, String explanation) {
            if (!succeeded()) {
                throw CairnException.unavailable(code, explanation + "\n" + lastLines(output));
            }
            return output;
        }
    }

    public static ExternalCommand of(String... words) {
        return new ExternalCommand(List.of(words), System.getenv());
    }

    /** Finds the first executable of this name in the folders of a PATH. */
    public static Optional<Path> find(String program, String searchPath) {
        return Arrays.stream(searchPath.split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    public static Optional<Path> find(String program) {
        return find(program, System.getenv().getOrDefault("PATH", ""));
    }

    /** Returns the last lines of a program's output, indented for printing below a message. */
    public static String lastLines(String output) {
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()))
                .indent(4)
                .stripTrailing();
    }

    public ExternalCommand with(List<String> arguments) {
        List<String> longer = new ArrayList<>(words);
        longer.addAll(arguments);
        return new ExternalCommand(List.copyOf(longer), environment);
    }

    public ExternalCommand with(String... arguments) {
        return with(List.of(arguments));
    }

    /** Returns this command wrapped in another program, such as {@code setsid}. */
    public ExternalCommand through(String... wrapper) {
        return new ExternalCommand(List.of(wrapper), environment).with(words);
    }

    public ExternalCommand setting(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.putAll(variables);
        return new ExternalCommand(words, merged);
    }

    public Result run() throws IOException, InterruptedException {
        return run("");
    }

    public Result run(String input) throws IOException, InterruptedException {
        Process process = builder().start();
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }

    /**
     * Returns a builder for the process. Its working folder is "/", which every user may enter and which has no stray
     * configuration files.
     */
    public ProcessBuilder builder() {
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(new File("/")).redirectErrorStream(true);
        builder.environment().keySet().retainAll(environment.keySet());
        // Unchanged variables are not set again, because the JVM's charset might not reproduce their bytes.
        environment.forEach((name, value) -> {
            if (!value.equals(System.getenv(name))) {
                builder.environment().put(name, value);
            }
        });
        return builder;
    }

    @Override
    public String toString() {
        return String.join(" ", words);
    }
}
