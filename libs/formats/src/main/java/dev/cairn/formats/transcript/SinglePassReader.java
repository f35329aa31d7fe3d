package dev.cairn.formats.transcript;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a log once, from its start or from a cursor, and passes its records to the parser for its format. */
final class SinglePassReader {
    /** Every host logs its session id and working directory within this many records. */
    private static final int HEADER_RECORDS = 50;

    private final LogSource source;
    private final TurnCollector collector = new TurnCollector();
    private @Nullable TranscriptFormat adapter;
    private @Nullable LogParser logParser;
    private LogPosition cursor = LogPosition.START;
    private long records;
    private int badLines;
    private boolean more;

    SinglePassReader(LogSource source, @Nullable TranscriptFormat adapter) {
        this.source = source;
        this.adapter = adapter;
    }

    /**
     * Reads a log of JSON lines from the cursor. Returns null if the log has been rewritten since the cursor was taken.
     */
    @Nullable
    Transcript lines(LogPosition from, int maxChars, boolean restarted) throws IOException {
        try (LineScanner lines = new LineScanner(source.open())) {
            if (from.offset() > 0) {
                if (!lines.seek(from)) {
                    return null;
                }
                readHeader(from);
            }
            while (lines.next()) {
                if (collector.isFull(maxChars)) {
                    more = true;
                    break;
                }
                line(lines, from.offset() == 0);
            }
        }
        return finish(restarted);
    }

    Transcript document() throws IOException {
        try (JsonParser parser = JsonRecords.parser(text())) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element(JsonRecords.value(parser));
                }
                if (parser.nextToken() != null) {
                    throw invalid(parser.currentLocation());
                }
                adapter = records == 0 ? TranscriptFormat.JSON : adapter;
            } else {
                do {
                    record(JsonRecords.value(parser));
                } while (parser.nextToken() != null);
            }
        } catch (JsonProcessingException e) {
            throw invalid(e.getLocation());
        }
        return finish(false);
    }

    Transcript prose() throws IOException {
        ProseParser prose = new ProseParser(collector);
        try (BufferedReader text = text()) {
            prose.read(text);
        }
        source.checkHeld(collector.heldChars());
        boolean named = source.endsWith(".md") || source.endsWith(".markdown");
        if (!prose.hasSpeakers()) {
            if (adapter == null && !named && !source.endsWith(".txt")) {
                throw source.unknownFormat();
            }
            collector.warn("No line names a speaker, so the whole text is taken as the user's.");
        }
        if (adapter == null) {
            adapter = named || prose.isMarkdown() ? TranscriptFormat.MARKDOWN : TranscriptFormat.TEXT;
        }
        return finish(false);
    }

    void record(JsonNode record) throws IOException {
        collector.beginRecord(++records);
        adapter = adapter == null ? LogParser.recognise(record) : adapter;
        if (adapter != null) {
            logParser(adapter).read(record, collector);
            source.checkHeld(collector.heldChars());
        }
    }

    Transcript finish(boolean restarted) throws IOException {
        if (adapter == null) {
            throw source.unknownFormat();
        }
        if (logParser != null) {
            logParser.finish(collector);
        }
        if (adapter.isHost() && source.file() != null) {
            collector.sessionId(source.stem());
        }
        LogPosition end = new LogPosition(
                cursor.offset(),
                cursor.records(),
                cursor.lastLength(),
                cursor.lastChecksum(),
                cursor.offset() == 0 ? Map.of() : collector.openCalls());
        return new Transcript(
                adapter, collector.facts(), collector.turns(), badLines, collector.warnings(), end, more, restarted);
    }

    /**
     * Reads one element of an array. If the format is still unknown and the element has only one of "role" and
     * "content", the plain JSON format is chosen. Its parser then reports the missing field, where otherwise the
     * element would be skipped.
     */
    private void element(JsonNode element) throws IOException {
        if (adapter == null
                && LogParser.recognise(element) == null
                && (element.has("role") || element.has("content"))
                && !element.has("type")) {
            adapter = TranscriptFormat.JSON;
        }
        record(element);
    }

    private void line(LineScanner lines, boolean numbered) throws IOException {
        JsonNode record = lines.record();
        if (record == null && !lines.isTerminated()) {
            collector.warn("The last line is half written, and was left unread.");
            return;
        }
        if (record == null) {
            records++;
            if (++badLines == 1) {
                String cause =
                        lines.isTooLong() ? "over 64 MiB" : lines.hasInvalidBytes() ? "not UTF-8" : "not a JSON object";
                collector.warn("The first bad line" + (numbered ? ", line " + lines.number() + "," : "") + " is "
                        + cause + ".");
            }
        } else {
            record(record);
        }
        if (!lines.isTooLong()) {
            cursor = new LogPosition(lines.end(), records, lines.length(), lines.checksum(), Map.of());
        }
    }

    private void readHeader(LogPosition from) throws IOException {
        try (LineScanner lines = new LineScanner(source.open())) {
            while (records < Math.min(HEADER_RECORDS, from.records()) && !isHeaderRead() && lines.next()) {
                JsonNode record = lines.record();
                if (record == null) {
                    records++;
                } else {
                    record(record);
                }
            }
        }
        collector.resumeAt(from);
        records = from.records();
        cursor = from;
    }

    /**
     * Whether the log's first records have given the session id and the directory. It is always false for Kimi Code,
     * where only the first prompt shows whether the log is a sub-agent's.
     */
    private boolean isHeaderRead() {
        return collector.hasSessionAndDirectory() && adapter != TranscriptFormat.KIMI_CODE;
    }

    private LogParser logParser(TranscriptFormat chosen) {
        if (logParser == null) {
            logParser = LogParser.of(chosen);
            Path file = source.file();
            if (file != null) {
                logParser.locate(file.toAbsolutePath().normalize(), collector);
            }
        }
        return logParser;
    }

    /** Opens a log that is read whole and not by lines, and counts all of it against the memory limit. */
    private BufferedReader text() throws IOException {
        return new BufferedReader(new InputStreamReader(source.open(), StandardCharsets.UTF_8.newDecoder()) {
            private long chars;

            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                chars += Math.max(0, count);
                source.checkHeld(chars);
                return count;
            }
        });
    }

    private static IOException invalid(@Nullable JsonLocation at) {
        String place = at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
        return new IOException("it is not one valid JSON value" + place + ".");
    }
}
