package dev.cairn.embedded.process;

import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.ProgressPrinter;
import java.io.IOException;

/**
 * Describes how to start one server, and how to tell that it is ready.
 *
 * @param fingerprint a hash of the server's command and settings. {@code cairn up} restarts a running server that was
 *     started with a different one.
 * @param preparation runs before each start, while the server is stopped
 */
public record ServerSpec(
        String name,
        ExternalCommand command,
        String fingerprint,
        Preparation preparation,
        ProgressPrinter.Step<Boolean> readiness) {

    /** Prepares the server's files, such as its data folder, before it starts. */
    public interface Preparation {
        Preparation NONE = () -> {};

        void run() throws IOException, InterruptedException;
    }
}
