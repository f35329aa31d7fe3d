package dev.cairn.cli.command;

import dev.cairn.core.error.CairnException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A text file, or standard input when it is named {@code -}: UTF-8 or UTF-16, with or without a byte order mark. */
public record TextInput(String name) {
    public static final TextInput STANDARD = new TextInput("-");

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Makes something of the text. */
    @FunctionalInterface
    public interface Reading<T> {
        T from(BufferedReader text) throws IOException;
    }

    public <T> T read(Reading<T> reading) {
        try (InputStream bytes = equals(STANDARD) ? System.in : Files.newInputStream(Path.of(name))) {
            return reading.from(decode(new BufferedInputStream(bytes)));
        } catch (NoSuchFileException e) {
            throw unreadable("there is no such file.");
        } catch (AccessDeniedException e) {
            throw unreadable("permission was denied.");
        } catch (CharacterCodingException e) {
            throw unreadable("its encoding is not UTF-8 or UTF-16. Save it as UTF-8.");
        } catch (IOException e) {
            throw unreadable(String.valueOf(e.getMessage()));
        }
    }

    public String readAll() {
        return read(text -> {
            StringWriter all = new StringWriter();
            text.transferTo(all);
            return all.toString();
        });
    }

    public String label() {
        return equals(STANDARD) ? "standard input" : name;
    }

    private CairnException unreadable(String cause) {
        return CairnException.invalid("unreadable_input", "Cannot read " + label() + ": " + cause);
    }

    private static BufferedReader decode(BufferedInputStream bytes) throws IOException {
        bytes.mark(2);
        Charset charset = charset(bytes.read(), bytes.read());
        bytes.reset();
        BufferedReader text = new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()));
        text.mark(1);
        if (text.read() != BYTE_ORDER_MARK) {
            text.reset();
        }
        return text;
    }

    private static Charset charset(int first, int second) {
        if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0)) {
            return StandardCharsets.UTF_16BE;
        }
        return StandardCharsets.UTF_8;
    }
}
