package dev.cairn.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Decodes a user's file or input as UTF-8, unless a byte order mark names another encoding. The mark is dropped. It
 * never guesses an encoding: invalid bytes cause a {@link CharacterCodingException}.
 */
public final class TextDecoder {
    private TextDecoder() {}

    public static BufferedReader reader(InputStream bytes) throws IOException {
        return Marked.of(bytes).reader(CodingErrorAction.REPORT);
    }

    public static String text(byte[] bytes) throws IOException {
        return text(bytes, CodingErrorAction.REPORT);
    }

    /** Decodes bytes, and lets the caller choose whether invalid ones are reported or replaced. */
    public static String text(byte[] bytes, CodingErrorAction invalid) throws IOException {
        // Input that starts with ASCII has no byte order mark, so decode it directly. This saves a hook the 30 ms that
        // Commons IO takes to load.
        if (bytes.length == 0 || (bytes.length > 1 && bytes[0] > 0 && bytes[1] != 0)) {
            return UTF_8.newDecoder()
                    .onMalformedInput(invalid)
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        }
        return IOUtils.toString(Marked.of(new ByteArrayInputStream(bytes)).reader(invalid));
    }

    /** Converts the stream to UTF-8, for a reader that counts bytes and validates each line itself. */
    public static InputStream utf8(InputStream bytes) throws IOException {
        return Marked.of(bytes).utf8();
    }

    /** Explains why a file could not be read, in words that complete "Cannot read FILE: ". */
    public static String cause(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file.";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission was denied.";
        }
        return failure instanceof CharacterCodingException
                ? "its encoding is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8."
                : String.valueOf(failure.getMessage());
    }

    /** A stream after its byte order mark, with the encoding that the mark named. Only this class loads Commons IO. */
    private record Marked(Charset charset, InputStream rest) {
        static Marked of(InputStream bytes) throws IOException {
            BOMInputStream input = BOMInputStream.builder()
                    .setInputStream(bytes)
                    .setByteOrderMarks(
                            ByteOrderMark.UTF_8,
                            ByteOrderMark.UTF_16LE,
                            ByteOrderMark.UTF_16BE,
                            ByteOrderMark.UTF_32LE,
                            ByteOrderMark.UTF_32BE)
                    .get();
            PushbackInputStream rest = new PushbackInputStream(input, 2);
            if (input.hasBOM()) {
                return new Marked(Charset.forName(input.getBOMCharsetName()), rest);
            }
            // UTF-16 without a byte order mark could pass for UTF-8 with a NUL beside each letter, so it is refused
            // here.
            byte[] start = rest.readNBytes(2);
            if (start.length == 2 && (start[0] == 0 || start[1] == 0)) {
                throw new CharacterCodingException();
            }
            rest.unread(start);
            return new Marked(UTF_8, rest);
        }

        InputStream utf8() throws IOException {
            return charset.equals(UTF_8)
                    ? rest
                    : ReaderInputStream.builder()
                            .setReader(reader(CodingErrorAction.REPLACE))
                            .setCharset(UTF_8)
                            .get();
        }

        BufferedReader reader(CodingErrorAction invalid) {
            return new BufferedReader(
                    new InputStreamReader(rest, charset.newDecoder().onMalformedInput(invalid)));
        }
    }
}
