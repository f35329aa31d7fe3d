package dev.cairn.evals.scratch;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A process's resident memory, as {@code ps} reports it. */
public final class Resident {
    private static final int KIB_PER_MIB = 1024;

    private Resident() {}

    public static long mebibytes(List<ServerProcess> processes) {
        return processes.stream().mapToLong(process -> mebibytes(process.pid())).sum();
    }

    public static long mebibytes(long pid) {
        try {
            Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", String.valueOf(pid)).start();
            return Long.parseLong(new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
                    / KIB_PER_MIB;
        } catch (IOException | NumberFormatException e) {
            throw CairnException.unavailable("no_process", "ps gave no memory figure for process " + pid + ".");
        }
    }
}
