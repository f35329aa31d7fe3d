package dev.cairn.cli.connect;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * An entry that Cairn adds to a host's file or removes from it. {@code add} and {@code remove} each take the file's
 * text, and return it unchanged if there is nothing to do.
 *
 * @param shared whether the file also holds the user's own settings
 */
record ConfigEntry(Path file, String what, boolean shared, UnaryOperator<String> add, UnaryOperator<String> remove) {
    static final String SERVER = "MCP server";
    static final String HOOKS = "hooks";
    static final String INSTRUCTIONS = "instructions";
    static final String GRANTS = "tool grants";

    /** The name under which the hosts know the server. */
    static final String NAME = "cairn";

    /** Returns an entry that removes this one when it is applied. */
    ConfigEntry asRemoval() {
        return new ConfigEntry(file, what, shared, remove, remove);
    }

    boolean isRemoval() {
        return add.equals(remove);
    }
}
