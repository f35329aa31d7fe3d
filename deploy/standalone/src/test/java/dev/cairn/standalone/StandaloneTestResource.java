package dev.cairn.standalone;

import dev.cairn.embedded.postgres.ThrowawayPostgres;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.nio.file.Path;
import java.util.Map;

/** A real PostgreSQL, and the ONNX model that the build unpacks. */
public class StandaloneTestResource implements QuarkusTestResourceLifecycleManager {
    private ThrowawayPostgres postgres;

    @Override
    public Map<String, String> start() {
        postgres = ThrowawayPostgres.start();
        Path model = Path.of("../../libs/models/target/test-models/all-MiniLM-L6-v2")
                .toAbsolutePath()
                .normalize();
        return Map.of("cairn.db.url", postgres.url(), "cairn.embedding.model", model.toString());
    }

    @Override
    public void stop() {
        postgres.close();
    }
}
