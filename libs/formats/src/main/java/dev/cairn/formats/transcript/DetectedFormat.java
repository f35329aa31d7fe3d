package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A log's layout and format, as detected from its first lines.
 *
 * @param adapter the format, if the first lines show it. Otherwise it is null, and is found during parsing
 */
record DetectedFormat(Layout layout, @Nullable TranscriptFormat adapter) {
    enum Layout {
        /** Each line is one JSON record. */
        LINES,
        /** The file is one JSON document: an array of records, or an object that holds them. */
        DOCUMENT,
        PROSE
    }

    private static final int OPENING_BYTES = 4096;
    private static final int OPENING_LINES = 200;

    static DetectedFormat of(LogSource source) throws IOException {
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
                return new DetectedFormat(Layout.DOCUMENT, null);
            }
        }
        return byLines(source, opening.startsWith("{"));
    }

    private static DetectedFormat byLines(LogSource source, boolean braced) throws IOException {
        int objects = 0;
        int others = 0;
        TranscriptFormat adapter = null;
        try (LineScanner lines = new LineScanner(source.open())) {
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
                adapter = adapter == null ? LogParser.recognise(record) : adapter;
                // Prose may quote a JSON record, so accept the format only if at least half of the lines so far are
                // records. For plain JSON, a single record after a line of prose is not enough.
                if (adapter != null && objects >= others && (adapter.isHost() || others == 0 || objects > 1)) {
                    return new DetectedFormat(record.has("turns") ? Layout.DOCUMENT : Layout.LINES, adapter);
                }
            }
        }
        if (adapter != null && adapter.isHost() && isLog(source)) {
            return new DetectedFormat(Layout.LINES, adapter);
        }
        if (objects > others) {
            return new DetectedFormat(Layout.LINES, null);
        }
        return new DetectedFormat(braced ? Layout.DOCUMENT : Layout.PROSE, null);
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
