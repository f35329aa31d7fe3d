package dev.cairn.evals.scratch;

import dev.cairn.evals.cairn.CairnClient;
import java.nio.file.Path;
import java.util.List;

/** Temporary servers that a run may break. */
public interface Breakable extends AutoCloseable {
    /** Starts whatever is not running. */
    void up();

    /** Every replica that serves the API, as the admin. */
    CairnClient admin();

    List<ServerProcess> processes();

    void wipeKafka();

    void copyLogs(Path folder);

    @Override
    void close();
}
