package dev.cairn.evals.scale;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.scratch.ServerProcess;
import dev.cairn.evals.scratch.TemporaryHome;
import dev.cairn.formats.settings.Settings;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** Runs the server's embedding code by itself in a child process, using the server's jars. */
final class EmbedderProcess implements AutoCloseable {
    private final Process process;
    private final Writer requests;
    private final BufferedReader replies;

    record Request(boolean queries, List<String> texts) {}

    EmbedderProcess(String model) throws IOException {
        Path libraries = TemporaryHome.checkout().resolve("deploy/standalone/target/quarkus-app/lib");
        process = new ProcessBuilder(
                        TemporaryHome.java(),
                        // The heap is small, so that the process's resident memory is mostly the model's.
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        libraries + "/main/*" + File.pathSeparator + libraries + "/boot/*",
                        "dev.cairn.models.embedding.BenchmarkEmbedderMain",
                        Settings.load().cache().toString(),
                        model)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();

        requests = process.outputWriter(StandardCharsets.UTF_8);
        replies = process.inputReader(StandardCharsets.UTF_8);
    }

    List<float[]> embedPassages(List<String> texts) {
        return ask(new Request(false, texts));
    }

    float[] embedQuery(String text) {
        return ask(new Request(true, List.of(text))).get(0);
    }

    long residentMebibytes() {
        return ServerProcess.residentMebibytes(List.of(process.pid()));
    }

    @Override
    public void close() {
        process.destroy();
    }

    private synchronized List<float[]> ask(Request request) {
        try {
            requests.append(Json.write(request)).append('\n').flush();
            String reply = replies.readLine();
            if (reply == null) {
                throw stopped();
            }
            return List.of(Json.read(reply, float[][].class));
        } catch (IOException e) {
            throw stopped();
        }
    }

    private static CairnException stopped() {
        return CairnException.unavailable("embedder_stopped", "The embedder stopped; its own message is above.");
    }
}
