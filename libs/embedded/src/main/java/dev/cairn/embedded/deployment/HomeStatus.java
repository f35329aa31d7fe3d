package dev.cairn.embedded.deployment;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which servers of a CAIRN_HOME are running, and whether all are ready.
 *
 * @param ready whether every process runs and every service says that it is ready
 * @param mode as last started; absent when the home never was
 * @param database as last started, without its login
 * @param processes those that run
 * @param stopped the names of those that belong to the mode and do not run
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
