package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over a log's non-blank lines. It splits at the bytes CR and LF only, and not at U+2028, which may occur
 * inside a JSON string.
 */
final class LineScanner implements Closeable {
    /**
     * The longest line that is read, which allows for a message with several large images. A longer line is skipped
     * without being kept in memory.
     */
    private static final int MAX_LINE_BYTES = 64 << 20;

    private final InputStream bytes;
    private final byte[] buffer = new byte[1 << 16];
    private final CRC32 checksum = new CRC32();
    private int position;
    private int limit;
    private long bufferOffset;
    private long lineFeeds;

    private byte[] line = new byte[1 << 12];
    private int length;
    private boolean tooLong;
    private boolean terminated;
    private boolean invalidBytes;

    LineScanner(InputStream bytes) {
        this.bytes = bytes;
    }

    /** Moves a new scanner to the cursor. Returns false if the line that ended there has changed. */
    boolean seek(LogPosition cursor) throws IOException {
        try {
            bytes.skipNBytes(cursor.offset() - cursor.lastLength());
        } catch (EOFException e) {
            return false;
        }
        bufferOffset = cursor.offset() - cursor.lastLength();
        return next() && end() == cursor.offset() && checksum() == cursor.lastChecksum();
    }

    boolean next() throws IOException {
        while (position < limit || fill()) {
            if (buffer[position] == '\n') {
                lineFeeds++;
                position++;
            } else if (buffer[position] == '\r' || buffer[position] == ' ' || buffer[position] == '\t') {
                position++;
            } else {
                take();
                return true;
            }
        }
        return false;
    }

    /** Parses the current line as a JSON object, or returns null if it is not one. */
    @Nullable
    JsonNode record() {
        invalidBytes = false;
        // A byte order mark is skipped, because a log made by concatenating files may have one on any line.
        int start = length > 3 && line[0] == (byte) 0xEF && line[1] == (byte) 0xBB ? 3 : 0;
        if (tooLong || line[start] != '{') {
            return null;
        }
        try {
            return JsonRecords.object(
                    StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(line, start, length - start)));
        } catch (CharacterCodingException e) {
            invalidBytes = true;
            return null;
        }
    }

    /** Whether the last {@link #record} met bytes that are not UTF-8. */
    boolean hasInvalidBytes() {
        return invalidBytes;
    }

    boolean isTerminated() {
        return terminated;
    }

    boolean isTooLong() {
        return tooLong;
    }

    /** The line's number, counted from where this reader began. */
    long number() {
        return lineFeeds + 1;
    }

    /** The offset after the line's last byte. */
    long end() {
        return bufferOffset + position;
    }

    int length() {
        return length;
    }

    long checksum() {
        checksum.reset();
        checksum.update(line, 0, length);
        return checksum.getValue();
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private void take() throws IOException {
        length = 0;
        tooLong = false;
        terminated = false;
        while (!terminated && (position < limit || fill())) {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            terminated = position < limit;
            append(start, position - start);
        }
    }

    private void append(int start, int count) {
        tooLong |= length + count > MAX_LINE_BYTES;
        if (tooLong) {
            return;
        }
        if (length + count > line.length) {
            line = Arrays.copyOf(line, Math.min(MAX_LINE_BYTES, 2 * (length + count)));
        }
        System.arraycopy(buffer, start, line, length, count);
        length += count;
    }

    private boolean fill() throws IOException {
        bufferOffset += limit;
        position = 0;
        limit = Math.max(0, bytes.read(buffer));
        return limit > 0;
    }
}
