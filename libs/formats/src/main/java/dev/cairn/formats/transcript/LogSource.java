package dev.cairn.formats.transcript;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.text.TextDecoder;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A log's bytes, from a file or from piped input. They can be opened more than once. */
public final class LogSource {
    private final String label;
    private final @Nullable Path file;
    private final byte[] piped;
    private final long maxHeldChars;

    private LogSource(String label, @Nullable Path file, byte[] piped, long maxHeldChars) {
        this.maxHeldChars = maxHeldChars;
        this.label = label;
        this.file = file;
        this.piped = piped;
    }

    public static LogSource of(Path file) {
        return new LogSource(file.toString(), file, new byte[0], Long.MAX_VALUE);
    }

    public static LogSource of(String label, byte[] bytes) {
        return new LogSource(label, null, bytes, Long.MAX_VALUE);
    }

    /** Returns a copy that refuses to hold more than this many characters in memory, which protects the server. */
    public LogSource holdingAtMost(long chars) {
        return new LogSource(label, file, piped, chars);
    }

    void checkHeld(long chars) {
        if (chars > maxHeldChars) {
            throw CairnException.tooLarge(
                    "transcript_too_large",
                    "The server holds " + maxHeldChars
                            + " characters of one log (CAIRN_LIMITS_TRANSCRIPT_CHARS). Use `cairn ingest`.");
        }
    }

    public String label() {
        return label;
    }

    public @Nullable Path file() {
        return file;
    }

    /** The file's name up to its first dot. */
    public String stem() {
        String name = file == null ? label : String.valueOf(file.getFileName());
        int dot = name.indexOf('.', 1);
        return dot < 0 ? name : name.substring(0, dot);
    }

    boolean endsWith(String extension) {
        return label.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    CairnException refusal(String code, String cause) {
        return CairnException.invalid(code, "Cannot read " + label + ": " + cause);
    }

    CairnException unknownFormat() {
        return refusal(
                "unknown_format",
                "its format is unknown. Known formats: " + TranscriptFormat.known()
                        + ". json is a list of {role, content}; text and markdown have lines that begin with User: and Assistant:.");
    }

    /** Opens the log, decompressed and converted to UTF-8 without a byte order mark. */
    InputStream open() throws IOException {
        InputStream raw = openRaw();
        try {
            InputStream bytes = new BufferedInputStream(raw);
            return TextDecoder.utf8(Zstd.isCompressed(bytes) ? Zstd.decompress(bytes) : bytes);
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }

    InputStream openRaw() throws IOException {
        if (file != null && Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("it is not a file.");
        }
        return file == null ? new ByteArrayInputStream(piped) : Files.newInputStream(file);
    }
}
