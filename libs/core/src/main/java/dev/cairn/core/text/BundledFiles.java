package dev.cairn.core.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Reads UTF-8 resource files from Cairn's jars. A relative name is looked up in the given class's package. */
public final class BundledFiles {
    private BundledFiles() {}

    public static String text(Class<?> neighbour, String name) {
        try (InputStream content = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file's lines, leaving out blank lines and comments, which start with "# ". */
    public static List<String> lines(Class<?> neighbour, String name) {
        return text(neighbour, name)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .toList();
    }
}
