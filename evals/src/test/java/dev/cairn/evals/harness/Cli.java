package dev.cairn.evals.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The real {@code ./cairn} launcher. A command that touches an agent host's files needs a temporary {@code HOME}. */
public record Cli(Map<String, String> environment, Path directory, String input, Path launcher) {
    /** A first {@code up} installs PostgreSQL. */
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** A command that has ended. Its JSON is that of its standard output. */
    public record Run(List<String> arguments, int exit, String out, String err) implements Document {
        @Override
        public JsonNode json() {
            return Json.read(out, JsonNode.class);
        }

        public Run expect(int expected) {
            if (exit != expected) {
                throw new AssertionError("Expected exit code " + expected + ", but " + this);
            }
            return this;
        }
    }

    public Cli(Map<String, String> environment, Path directory, String input) {
        this(environment, directory, input, Home.CHECKOUT.resolve("cairn"));
    }

    /** The same through another launcher, such as a release's. */
    public Cli through(Path other) {
        return new Cli(environment, directory, input, other);
    }

    public Cli with(Map<String, String> variables) {
        Map<String, String> more = new HashMap<>(environment);
        more.putAll(variables);
        return new Cli(more, directory, input, launcher);
    }

    public Cli in(Path workingDirectory) {
        return new Cli(environment, workingDirectory, input, launcher);
    }

    public Cli reading(String standardInput) {
        return new Cli(environment, directory, standardInput, launcher);
    }

    /** The command, not yet started, for a test that talks to it while it runs. */
    public ProcessBuilder command(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(launcher.toString());
        command.command().addAll(List.of(arguments));
        command.environment().clear();
        command.environment().putAll(environment);
        return command.directory(directory.toFile());
    }

    /** The official MCP client, connected through {@code cairn mcp} with these options. */
    public Mcp mcp(String... options) {
        ProcessBuilder bridge = command("mcp");
        bridge.command().addAll(List.of(options));
        return new Mcp(bridge);
    }

    public Run run(String... arguments) {
        return runScript(launcher.toString(), arguments);
    }

    /** Runs any script of the checkout in this environment. */
    public Run runScript(String script, String... arguments) {
        ProcessBuilder command = command(arguments);
        command.command().set(0, Home.CHECKOUT.resolve(script).toString());
        try {
            Path in = Files.writeString(Files.createTempFile("cairn-test", ".in"), input);
            Path out = Files.createTempFile("cairn-test", ".out");
            Path err = Files.createTempFile("cairn-test", ".err");
            try {
                int exit = finish(command.redirectInput(in.toFile())
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())
                        .start());
                return new Run(List.of(arguments), exit, Files.readString(out), Files.readString(err));
            } finally {
                for (Path file : List.of(in, out, err)) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves the environment out, as it may hold the secrets of whoever runs the tests. */
    @Override
    public String toString() {
        return "cairn in " + directory;
    }

    private static int finish(Process process) {
        try {
            if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("The command did not end within " + LIMIT);
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        } finally {
            process.destroyForcibly();
        }
    }
}
