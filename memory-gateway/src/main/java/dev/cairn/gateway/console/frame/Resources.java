package dev.cairn.gateway.console.frame;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Reads the console's files from the class path. */
final class Resources {
    private Resources() {}

    static Optional<String> text(String name) {
        try (InputStream file = Resources.class.getResourceAsStream("/" + name)) {
            return file == null
                    ? Optional.empty()
                    : Optional.of(new String(file.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
