package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.formats.text.TextDecoder;
import dev.cairn.formats.transcript.DetectedFormat.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the turns of a conversation from a host's log or a plain file, and detects the format from the content. It
 * keeps only one line and the resulting turns in memory. An unreadable file causes a {@code CairnException} that names
 * the file and the cause.
 */
public final class TranscriptReader {
    private static final int OPENING_BYTES = 4096;

    /** Text copied from a terminal may have this many control characters. More than that means a binary file. */
    private static final int STRAY_CONTROLS = 2;

    private TranscriptReader() {}

    /** Reads a whole log, in the format that the caller names if any. */
    public static Transcript read(LogSource source, @Nullable TranscriptFormat adapter) {
        return readOn(source, adapter, LogPosition.START, Integer.MAX_VALUE);
    }

    public static Transcript readOn(Path file, LogPosition from, int maxChars) {
        return readOn(LogSource.of(file), null, from, maxChars);
    }

    /** Reads from the cursor until the turns total about {@code maxChars}. Only JSON lines can be read in parts. */
    public static Transcript readOn(
            LogSource source, @Nullable TranscriptFormat adapter, LogPosition from, int maxChars) {
        try {
            return adapter != null && adapter.isProse()
                    ? new SinglePassReader(source, adapter).prose()
                    : detected(source, adapter, from, Math.max(1, maxChars));
        } catch (IOException e) {
            throw source.refusal("unreadable_input", TextDecoder.cause(e));
        }
    }

    /** Reads records that come from no file, such as the rows of opencode's database. */
    public static Transcript of(TranscriptFormat adapter, String label, Iterable<JsonNode> records) {
        LogSource source = LogSource.of(label, new byte[0]);
        try {
            SinglePassReader reading = new SinglePassReader(source, adapter);
            for (JsonNode record : records) {
                reading.record(record);
            }
            return reading.finish(false);
        } catch (IOException e) {
            throw source.refusal("unreadable_input", TextDecoder.cause(e));
        }
    }

    private static Transcript detected(
            LogSource source, @Nullable TranscriptFormat named, LogPosition from, int maxChars) throws IOException {
        DetectedFormat detection = DetectedFormat.of(source);
        if (named != null && detection.adapter() != null && detection.adapter() != named) {
            throw new IOException(
                    "its format is " + detection.adapter().id() + ", not " + named.id() + ". Leave the adapter out.");
        }
        TranscriptFormat adapter = named != null ? named : detection.adapter();
        if (detection.layout() == Layout.DOCUMENT) {
            return new SinglePassReader(source, adapter).document();
        }
        if (detection.layout() == Layout.PROSE && named == null) {
            refuseBinary(source);
            return new SinglePassReader(source, null).prose();
        }
        if (adapter == null || detection.layout() == Layout.PROSE) {
            throw source.unknownFormat();
        }
        // Only a host's log is read in parts. Other files may have turns without ids, which are identified by their
        // position and so must be read from the start.
        int limit = adapter.isHost() ? maxChars : Integer.MAX_VALUE;
        Transcript rest =
                new SinglePassReader(source, adapter).lines(adapter.isHost() ? from : LogPosition.START, limit, false);
        return rest != null
                ? rest
                : Objects.requireNonNull(new SinglePassReader(source, adapter).lines(LogPosition.START, limit, true));
    }

    /** Refuses a binary file, which would otherwise be reported as text in the wrong encoding. */
    private static void refuseBinary(LogSource source) throws IOException {
        try (InputStream bytes = source.open()) {
            int controls = 0;
            for (byte next : bytes.readNBytes(OPENING_BYTES)) {
                if (next >= 0 && next < '\b' && ++controls > STRAY_CONTROLS) {
                    throw source.unknownFormat();
                }
            }
        }
    }
}
