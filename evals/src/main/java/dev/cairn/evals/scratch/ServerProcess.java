package dev.cairn.evals.scratch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Kills, freezes or measures a server process that {@code cairn status} lists. Killing and freezing include its child
 * processes, because each PostgreSQL session is a child process.
 */
public record ServerProcess(String name, long pid, int port) {
    private static final Duration POLL = Duration.ofMillis(20);

    /** Returns the total resident memory of the processes, as {@code ps} reports it. */
    public static long residentMebibytes(List<Long> pids) {
        String list = pids.stream().map(String::valueOf).collect(Collectors.joining(","));
        String kibibytes = TemporaryHome.run(new ProcessBuilder("ps", "-o", "rss=", "-p", list));
        return kibibytes.lines().mapToLong(line -> Long.parseLong(line.strip())).sum() >> 10;
    }

    /** Waits until the process and its children have used almost no CPU for ten seconds. */
    public void awaitQuiet() {
        long before;
        do {
            before = cpuMillis();
            Pause.of(Duration.ofSeconds(10));
        } while (Math.abs(cpuMillis() - before) > 300);
    }

    private long cpuMillis() {
        return family().stream()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
    }

    /** Sends SIGKILL to the process and its children, and waits until they have ended. */
    public void kill() {
        List<ProcessHandle> family = family();
        family.forEach(ProcessHandle::destroyForcibly);
        family.forEach(ServerProcess::awaitEnd);
    }

    /** Sends SIGTERM to the process, and waits until it has ended. */
    public void terminate() {
        ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
        process.destroy();
        awaitEnd(process);
    }

    /** Suspends the process and its children with SIGSTOP. Closing the returned object resumes them. */
    public FrozenProcess freeze() {
        // The parent is suspended first, so that it cannot start a new child after its children have been listed.
        CleanupCommand parent = freeze(List.of(ProcessHandle.of(pid).orElseThrow()));
        return new FrozenProcess(parent, freeze(family()));
    }

    public record FrozenProcess(CleanupCommand parent, CleanupCommand family) implements AutoCloseable {
        @Override
        public void close() {
            family.close();
            parent.close();
        }
    }

    private static CleanupCommand freeze(List<ProcessHandle> processes) {
        CleanupCommand thaw = new CleanupCommand(signal("CONT", processes), Map.of());
        try {
            new ProcessBuilder(signal("STOP", processes))
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            thaw.close();
            throw new UncheckedIOException(e);
        }
        return thaw;
    }

    private static List<String> signal(String name, List<ProcessHandle> processes) {
        return Stream.concat(
                        Stream.of("/bin/sh", "-c", "kill -" + name + " \"$@\"", "signal"),
                        processes.stream().map(process -> String.valueOf(process.pid())))
                .toList();
    }

    private List<ProcessHandle> family() {
        ProcessHandle parent = ProcessHandle.of(pid).orElseThrow();
        return Stream.concat(Stream.of(parent), parent.descendants()).toList();
    }

    /**
     * Waits until a process has ended. The JDK reports a zombie process as alive, so a process that no longer has a
     * command counts as ended too.
     */
    private static void awaitEnd(ProcessHandle process) {
        while (process.isAlive() && process.info().command().isPresent()) {
            Pause.of(POLL);
        }
    }
}
