package dev.cairn.core.text;

import java.util.List;

/** Reads a word list that ships with Cairn. */
public final class ResourceLines {
    private ResourceLines() {}

    /** The lines of a UTF-8 resource beside {@code owner}, but for blank ones and comments, which start with "# ". */
    public static List<String> of(Class<?> owner, String name) {
        return BundledFiles.text(owner, name)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .toList();
    }
}
