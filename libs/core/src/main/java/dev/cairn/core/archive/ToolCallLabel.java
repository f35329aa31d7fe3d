package dev.cairn.core.archive;

import dev.cairn.core.text.Labelled;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of label on a captured tool call's first line, as in {@code [ran] make test}. The output follows that line.
 */
public enum ToolCallLabel implements Labelled {
    /** A command that succeeded. */
    RAN,
    /** A call that failed. The next line says why. */
    FAILED,
    /** An edit. The file's path and a summary of the change follow the label. */
    EDITED,
    /** The agent's todo list. */
    TODO,
    /** Any other call. What it read or searched for follows the label. */
    USED;

    /**
     * Matches the names of Cairn's tools. Each host prefixes them with the server's name in its own way, or not at all.
     */
    private static final Pattern CAIRN_TOOL = Pattern.compile("(?i)cairn|^(?:memory|continuity|experience)_"
            + "|^context_(?:search|read|session_start|project_recall|decision_window)$"
            + "|(?:^|[_.:/])(?:memory_(?:search|context|surface|archive_\\w+)|knowledge_recall|conversation_read)$");

    private static final Pattern EDITOR = Pattern.compile(
            "(?i)(?:multi|notebook)?edit|write(?:_?file)?|(?:str_?)?replace(?:_?file)?|(?:apply_)?patch|todo_?write");

    public String line(String gist) {
        return "[" + label() + "] " + gist;
    }

    /** Reads the label of a tool turn. Returns null if the turn has only output. */
    public static @Nullable ToolCallLabel of(String toolTurn) {
        for (ToolCallLabel note : values()) {
            if (toolTurn.startsWith(note.line(""))) {
                return note;
            }
        }
        return null;
    }

    /** Returns the position at which the tool's output starts, after any labelled first line. */
    public static int outputStart(String toolTurn) {
        if (of(toolTurn) == null) {
            return 0;
        }
        int end = toolTurn.indexOf('\n');
        return end < 0 ? toolTurn.length() : end + 1;
    }

    public static boolean isCairnTool(@Nullable String tool) {
        return tool != null && CAIRN_TOOL.matcher(tool).find();
    }

    /** Whether the tool edits files or lists, so that its output only confirms what it was given. */
    public static boolean isEditor(@Nullable String tool) {
        return tool != null && EDITOR.matcher(tool).matches();
    }
}
