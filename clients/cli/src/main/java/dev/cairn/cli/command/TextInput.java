package dev.cairn.cli.command;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.text.TextDecoder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** A text file, or standard input when it is named {@code -}. */
public record TextInput(String name) {
    public static final TextInput STANDARD = new TextInput("-");

    /** Reads the text into a result. */
    @FunctionalInterface
    public interface Reading<T> {
        T from(BufferedReader text) throws IOException;
    }

    public <T> T read(Reading<T> reading) {
        try (InputStream bytes = equals(STANDARD) ? System.in : Files.newInputStream(Path.of(name))) {
            return reading.from(TextDecoder.reader(bytes));
        } catch (IOException e) {
            throw CairnException.invalid("unreadable_input", "Cannot read " + label() + ": " + TextDecoder.cause(e));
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
}
