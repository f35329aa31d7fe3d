package dev.cairn.core.archive;

import dev.cairn.core.text.Labelled;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The first line of a captured tool turn, which says what the call did: {@code [ran] make test}. Its output follows. */
public enum ToolNote implements Labelled {
    /** A command that succeeded. */
    RAN,
    /** Any call that failed, with the line that says why. */
    FAILED,
    /** A file's path, with the gist of the change. */
    EDITED,
    /** The agent's todo list. */
    TODO,
    /** What any other call read or looked for. */
    USED;

    /** Hosts put the server's name before a tool's, each in a way of its own, or not at all. */
    private static final Pattern CAIRN_TOOL = Pattern.compile("(?i)cairn|^(?:memory|continuity|experience)_"
            + "|^context_(?:search|read|session_start|project_recall|decision_window)$"
            + "|(?:^|[_.:/])(?:memory_(?:search|context|surface|archive_\\w+)|knowledge_recall|conversation_read)$");

    private static final Pattern EDITOR = Pattern.compile(
            "(?i)(?:multi|notebook)?edit|write(?:_?file)?|(?:str_?)?replace(?:_?file)?|(?:apply_)?patch|todo_?write");

    public String line(String gist) {
        return "[" + label() + "] " + gist;
    }

    /** Null for a turn that is output alone. */
    public static @Nullable ToolNote of(String toolTurn) {
        for (ToolNote note : values()) {
            if (toolTurn.startsWith(note.line(""))) {
                return note;
            }
        }
        return null;
    }

    /** Where the tool's own output starts. */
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

    /** Whether the tool answers only that it has written what it was given. */
    public static boolean isEditor(@Nullable String tool) {
        return tool != null && EDITOR.matcher(tool).matches();
    }
}
