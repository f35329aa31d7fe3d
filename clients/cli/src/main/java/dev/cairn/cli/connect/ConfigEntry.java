package dev.cairn.cli.connect;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * An entry that Cairn adds to an agent host's configuration file or removes from it, such as the MCP server or the
 * hooks. {@code add} and {@code remove} each take the file's text and return the new text, which is the same if there
 * is nothing to do.
 *
 * @param shared whether the file also holds the user's own settings, and so is backed up before it is changed
 */
record ConfigEntry(Path file, String what, boolean shared, UnaryOperator<String> add, UnaryOperator<String> remove) {
    static final String SERVER = "MCP server";
    static final String HOOKS = "hooks";
    static final String INSTRUCTIONS = "instructions";
    static final String GRANTS = "tool grants";

    /** The name of Cairn's MCP server in the hosts' configuration files. */
    static final String NAME = "cairn";

    /** Returns an entry that removes this one when it is applied. */
    ConfigEntry asRemoval() {
        return new ConfigEntry(file, what, shared, remove, remove);
    }

    boolean isRemoval() {
        return add.equals(remove);
    }
}
