package dev.cairn.formats.transcript;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A cursor in a log of JSON lines, from which reading can resume.
 *
 * @param offset the bytes read, counted after decompression and as UTF-8
 * @param records the number of non-blank lines before the offset
 * @param lastLength the length of the line that ends at the offset; with its checksum, it detects a rewritten log
 * @param openCalls the tool calls that have no result yet, by call id. Each value is the tool's name, a space, and a
 *     redacted one-line summary of the call
 */
public record LogPosition(long offset, long records, int lastLength, long lastChecksum, Map<String, String> openCalls) {
    public static final LogPosition START = new LogPosition(0, 0, 0, 0, Map.of());

    private static final int NUMBERS = 4;

    /**
     * Parses what {@link #toString} wrote. Invalid text gives {@link #START}, since reading a log again is harmless.
     */
    public static LogPosition parse(String text) {
        String[] fields = text.strip().split(":", -1);
        if (fields.length < NUMBERS || fields.length % 2 != 0) {
            return START;
        }
        try {
            Map<String, String> calls = new LinkedHashMap<>();
            for (int at = NUMBERS; at < fields.length; at += 2) {
                calls.put(
                        URLDecoder.decode(fields[at], StandardCharsets.UTF_8),
                        URLDecoder.decode(fields[at + 1], StandardCharsets.UTF_8));
            }
            LogPosition cursor = new LogPosition(
                    Long.parseLong(fields[0]),
                    Long.parseLong(fields[1]),
                    Integer.parseInt(fields[2]),
                    Long.parseLong(fields[3]),
                    calls);
            return cursor.lastLength > 0 && cursor.lastLength <= cursor.offset ? cursor : START;
        } catch (IllegalArgumentException e) {
            return START;
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder().append(offset).append(':').append(records);
        text.append(':').append(lastLength).append(':').append(lastChecksum);
        for (Map.Entry<String, String> call : openCalls.entrySet()) {
            text.append(':').append(URLEncoder.encode(call.getKey(), StandardCharsets.UTF_8));
            text.append(':').append(URLEncoder.encode(call.getValue(), StandardCharsets.UTF_8));
        }
        return text.toString();
    }
}
