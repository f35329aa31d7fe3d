package dev.cairn.core.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * How a log is laid out, and whose it is, judged by its opening.
 *
 * @param adapter known only for the layout {@code LINES}; the others show theirs as they are read
 */
record Detection(Layout layout, @Nullable Adapter adapter) {
    enum Layout {
        /** One JSON record to a line. */
        LINES,
        /** JSON that takes no notice of lines: a list of records, or one object that holds them. */
        DOCUMENT,
        PROSE
    }

    private static final int OPENING_BYTES = 4096;
    private static final int OPENING_LINES = 200;

    static Detection of(LogSource source) throws IOException {
        String opening = opening(source);
        if (opening.startsWith("SQLite format 3")) {
            throw source.refusal(
                    "opencode_database",
                    "it is a database. If it is opencode's, give its path to `cairn ingest` or `cairn transcript`.");
        }
        if (opening.isEmpty()) {
            throw source.refusal("empty_transcript", "it is empty.");
        }
        if (opening.startsWith("[")) {
            String rest = opening.substring(1).stripLeading();
            if (rest.startsWith("{") || rest.startsWith("]")) {
                return new Detection(Layout.DOCUMENT, null);
            }
        }
        return byLines(source, opening.startsWith("{"));
    }

    private static Detection byLines(LogSource source, boolean braced) throws IOException {
        int objects = 0;
        int others = 0;
        Adapter adapter = null;
        try (Lines lines = new Lines(source.open())) {
            while (objects + others < OPENING_LINES && lines.next()) {
                JsonNode record = lines.record();
                if (record == null) {
                    if (braced && objects + others == 0 && !lines.isTerminated() && isLog(source)) {
                        throw source.refusal("empty_transcript", "it has no whole line yet.");
                    }
                    others++;
                    continue;
                }
                objects++;
                adapter = adapter == null ? Format.recognise(record) : adapter;
                // A document may quote a record, but a log is mostly records.
                if (adapter != null && objects >= others && (adapter.isHost() || others == 0 || objects > 1)) {
                    return new Detection(record.has("turns") ? Layout.DOCUMENT : Layout.LINES, adapter);
                }
            }
        }
        if (adapter != null && adapter.isHost() && isLog(source)) {
            return new Detection(Layout.LINES, adapter);
        }
        if (objects > others) {
            return new Detection(Layout.LINES, null);
        }
        return new Detection(braced ? Layout.DOCUMENT : Layout.PROSE, null);
    }

    private static boolean isLog(LogSource source) {
        return source.endsWith(".jsonl") || source.endsWith(".zst") || source.endsWith(".zstd");
    }

    private static String opening(LogSource source) throws IOException {
        try (InputStream bytes = source.open()) {
            String opening = "";
            for (byte[] read = bytes.readNBytes(OPENING_BYTES);
                    read.length > 0;
                    read = bytes.readNBytes(OPENING_BYTES)) {
                opening = new String(read, StandardCharsets.ISO_8859_1).stripLeading();
                if (!opening.isEmpty()) {
                    break;
                }
            }
            return opening;
        }
    }
}
