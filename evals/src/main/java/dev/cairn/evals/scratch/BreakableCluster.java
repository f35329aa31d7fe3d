package dev.cairn.evals.scratch;

import dev.cairn.evals.cairn.CairnClient;
import java.nio.file.Path;
import java.util.List;

/** Controls a temporary Cairn deployment into which a benchmark may inject faults. */
public interface BreakableCluster extends AutoCloseable {
    /** Starts every process that is not running. */
    void up();

    /** Returns a client that calls every API replica with the admin's token. */
    CairnClient admin();

    List<ServerProcess> processes();

    void wipeKafka();

    void copyLogs(Path folder);

    @Override
    void close();
}
