package dev.cairn.evals.scratch;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds the mode (cluster or standalone) and the settings with which a temporary server is started. */
public record ServerSetup(boolean cluster, Map<String, String> settings) {
    public static final ServerSetup STANDALONE = new ServerSetup(false, Map.of());

    public ServerSetup with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(more);
        return new ServerSetup(cluster, all);
    }

    /** Returns a copy that uses the given embedding model, or this setup unchanged if the model is null. */
    public ServerSetup withModel(@Nullable String model) {
        return model == null ? this : with(Map.of("CAIRN_EMBEDDING_MODEL", model));
    }

    public ScratchServer start() throws IOException {
        return ScratchServer.start(this);
    }
}
