package dev.cairn.evals.scale;

import dev.cairn.core.error.CairnException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A process's resident memory, as {@code ps} reports it. */
final class Resident {
    private static final int KIB_PER_MIB = 1024;

    private Resident() {}

    static long mebibytes(long pid) {
        try {
            Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", String.valueOf(pid)).start();
            return Long.parseLong(new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip())
                    / KIB_PER_MIB;
        } catch (IOException | NumberFormatException e) {
            throw CairnException.unavailable("no_process", "ps gave no memory figure for process " + pid + ".");
        }
    }
}
