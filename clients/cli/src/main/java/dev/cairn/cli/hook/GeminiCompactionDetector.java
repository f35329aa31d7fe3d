package dev.cairn.cli.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cairn.cli.capture.CaptureFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads Gemini CLI's log to find out whether it compacted its context while answering a prompt. None of its hook events
 * says so.
 */
final class GeminiCompactionDetector {
    /**
     * The text that shows a compaction in the log. A reply's {@code content} is normally a string, and is a list only
     * when a compaction has rewritten it.
     */
    private static final String REWRITTEN = "\"type\":\"gemini\",\"content\":[";

    private final CaptureFolder folder;
    private final Path sizeAtPrompt;
    private final @Nullable Path log;

    GeminiCompactionDetector(CaptureFolder folder, String session, @Nullable Path log) {
        this.folder = folder;
        this.log = log;
        sizeAtPrompt = folder.mark(session, ".turn");
    }

    void beginTurn() throws IOException {
        if (log != null) {
            folder.write(sizeAtPrompt, Long.toString(log.toFile().length()));
        }
    }

    /**
     * Whether a compaction happened since {@link #beginTurn}. This resets the state, so a second call returns false.
     */
    boolean happened() throws IOException {
        if (log == null || !Files.exists(sizeAtPrompt) || !Files.exists(log)) {
            return false;
        }
        long start = Long.parseLong(Files.readString(sizeAtPrompt));
        Files.delete(sizeAtPrompt);
        try (InputStream bytes = Files.newInputStream(log);
                BufferedReader lines = new BufferedReader(new InputStreamReader(bytes, ISO_8859_1))) {
            return bytes.skip(start) == start && lines.lines().anyMatch(line -> line.contains(REWRITTEN));
        }
    }
}
