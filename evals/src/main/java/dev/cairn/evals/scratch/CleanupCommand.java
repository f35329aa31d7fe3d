package dev.cairn.evals.scratch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs a command when this object is closed or this program ends, even by {@code kill -9}. A child shell waits for its
 * standard input to close, and then runs the command.
 */
public final class CleanupCommand implements AutoCloseable {
    private static final String SCRIPT = "trap '' INT TERM HUP; read -r unused; exec \"$@\"";

    private final Process shell;

    CleanupCommand(List<String> command, Map<String, String> environment) {
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "cleanup"));
        words.addAll(command);
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            shell = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            shell.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        shell.onExit().join();
    }

    /** Returns whether the command has finished with exit code 0. */
    boolean succeeded() {
        return !shell.isAlive() && shell.exitValue() == 0;
    }
}
