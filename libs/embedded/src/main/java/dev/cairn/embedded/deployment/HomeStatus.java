package dev.cairn.embedded.deployment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reports which servers of a CAIRN_HOME are running, and whether all are ready.
 *
 * @param ready whether every process runs and every service says that it is ready
 * @param mode the mode of the last start; null if the home was never started
 * @param database the database of the last start, without its login
 * @param processes the running processes
 * @param stopped the names of the processes that should be running and are not
 */
public record HomeStatus(
        boolean ready,
        String url,
        @Nullable String mode,
        @Nullable String database,
        List<Running> processes,
        List<String> stopped) {
    public record Running(String name, long pid, @Nullable Integer port) {}
}
