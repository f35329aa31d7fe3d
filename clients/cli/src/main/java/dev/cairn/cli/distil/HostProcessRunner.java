package dev.cairn.cli.distil;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Sentences;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs an agent host's command, such as {@code claude} or {@code codex}, in a working folder under CAIRN_HOME. The
 * input and the output go through pipes, so this class writes neither to a file.
 */
record HostProcessRunner(String program, Path folder) {
    /**
     * The time limit of one run. It is below the ten minutes after which the server gives an unanswered prompt to
     * another machine.
     */
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private static final int SHOWN_CHARS = 500;

    record Output(String out, String err) {
        /** Parses the whole output as JSON. Returns a missing node if it is not JSON. */
        JsonNode json() {
            return Api.parse(out);
        }

        List<JsonNode> jsonLines() {
            return out.lines().map(Api::parse).toList();
        }
    }

    Output run(List<String> arguments, Map<String, String> variables, String input) {
        List<String> command = new ArrayList<>(List.of(program));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // CLAUDECODE comes from the session whose hook started this process, and makes Claude Code refuse to start.
        builder.environment().keySet().removeIf(name -> name.startsWith("CAIRN_") || name.equals("CLAUDECODE"));
        builder.environment().putAll(variables);
        try {
            return finish(builder.start(), input);
        } catch (IOException | ExecutionException e) {
            throw failure(String.valueOf(e.getMessage()));
        } catch (TimeoutException e) {
            throw failure("it took more than " + LIMIT.toMinutes() + " minutes");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("it was interrupted");
        }
    }

    /**
     * Builds the error for a failed call. It quotes the host, so it is shown to the user and never sent to the server.
     */
    CairnException failure(String cause) {
        return CairnException.conflict(
                "host_failed", program + " gave no answer: " + Sentences.head(cause.strip(), SHOWN_CHARS));
    }

    private static Output finish(Process process, String input)
            throws ExecutionException, InterruptedException, TimeoutException {
        try {
            // A host that ends without reading its input says why in its output, so a failed write needs no report.
            var unused = inBackground(() -> {
                try (OutputStream in = process.getOutputStream()) {
                    in.write(input.getBytes(UTF_8));
                }
                return "";
            });
            Future<String> out = read(process.getInputStream());
            Future<String> err = read(process.getErrorStream());
            if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new TimeoutException();
            }
            return new Output(out.get(1, TimeUnit.MINUTES), err.get(1, TimeUnit.MINUTES));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    private static Future<String> read(InputStream stream) {
        return inBackground(() -> new String(stream.readAllBytes(), UTF_8));
    }

    private static Future<String> inBackground(Callable<String> work) {
        FutureTask<String> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }
}
