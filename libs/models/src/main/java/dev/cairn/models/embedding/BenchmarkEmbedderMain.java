package dev.cairn.models.embedding;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.models.loading.ModelState;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Runs the embedder without a server, as the baseline for the ingest rate in {@code cairn eval scale}. Its arguments
 * are the cache folder and the model. It reads one JSON request from each line, and prints the vectors on one line.
 */
public final class BenchmarkEmbedderMain {
    /** This allows time for the first run to download the model. */
    private static final Duration LOAD_LIMIT = Duration.ofMinutes(30);

    private BenchmarkEmbedderMain() {}

    record Request(boolean queries, List<String> texts) {}

    public static void main(String[] args) throws IOException {
        ObjectMapper json = new ObjectMapper();
        EmbedderRegistry embedders = EmbedderRegistry.inProcess(Path.of(args[0]), args[1]);
        ModelState<Embedder> state = embedders.await(args[1], LOAD_LIMIT);
        Embedder embedder = state.model()
                .orElseThrow(() -> new IOException(state.problem().orElse("The model did not load in time.")));
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Request request = json.readValue(line, Request.class);
            List<float[]> vectors = request.queries()
                    ? request.texts().stream().map(embedder::embedQuery).toList()
                    : embedder.embedPassages(request.texts());
            System.out.println(json.writeValueAsString(vectors));
        }
        embedders.close();
    }
}
