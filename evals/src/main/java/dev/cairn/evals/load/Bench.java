package dev.cairn.evals.load;

import dev.cairn.evals.scratch.ScratchServer;
import java.util.HashMap;
import java.util.Map;

/** Starts the temporary servers of a run. */
record Bench(boolean cluster, Map<String, String> settings) {
    Bench with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(more);
        return new Bench(cluster, all);
    }

    Bench asCluster() {
        return new Bench(true, settings);
    }

    ScratchServer start() {
        return ScratchServer.start(cluster, settings);
    }
}
