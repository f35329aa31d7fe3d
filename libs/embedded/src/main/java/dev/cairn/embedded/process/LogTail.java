package dev.cairn.embedded.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the whole lines that a log has gained since it was last read. */
public final class LogTail {
    /** At most this much is read at once, which also limits how far back {@link #lastLines} looks. */
    private static final int WINDOW_BYTES = 4 << 20;

    private final Path file;
    private long position;

    /** Starts at the present end of the log, which need not exist yet. */
    public LogTail(Path file) throws IOException {
        this.file = file;
        position = Files.exists(file) ? Files.size(file) : 0;
    }

    /** Returns up to this many of the log's last lines. */
    public List<String> lastLines(int count) throws IOException {
        position = Math.max(0, position - WINDOW_BYTES);
        int cutLines = position > 0 ? 1 : 0;
        List<String> lines = newLines().stream().skip(cutLines).toList();
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }

    public List<String> newLines() throws IOException {
        if (!Files.exists(file)) {
            return List.of();
        }
        try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
            long length = log.length();
            if (length < position) {
                position = 0;
            }
            byte[] bytes = new byte[(int) Math.min(WINDOW_BYTES, length - position)];
            log.seek(position);
            log.readFully(bytes);
            int end = bytes.length;
            while (end > 0 && bytes[end - 1] != '\n') {
                end--;
            }
            if (end == 0 && bytes.length == WINDOW_BYTES) {
                end = WINDOW_BYTES;
            }
            position += end;
            return new String(bytes, 0, end, UTF_8).lines().toList();
        }
    }
}
