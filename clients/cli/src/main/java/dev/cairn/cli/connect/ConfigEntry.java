package dev.cairn.cli.connect;

import java.nio.file.Path;
import java.util.function.UnaryOperator;

/**
 * An entry that Cairn adds to a host's file or removes from it. Both return the text unchanged if there is nothing to
 * do.
 *
 * @param shared whether the file is the user's, and not Cairn's alone
 */
record ConfigEntry(Path file, String what, boolean shared, UnaryOperator<String> add, UnaryOperator<String> remove) {
    static final String SERVER = "MCP server";
    static final String HOOKS = "hooks";
    static final String INSTRUCTIONS = "instructions";
    static final String GRANTS = "tool grants";

    /** The name under which the hosts know the server. */
    static final String NAME = "cairn";

    /** The opposite entry, which is in place when this one is absent. */
    ConfigEntry withdrawn() {
        return new ConfigEntry(file, what, shared, remove, remove);
    }

    boolean isWithdrawn() {
        return add.equals(remove);
    }
}
