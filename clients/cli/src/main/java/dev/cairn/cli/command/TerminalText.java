package dev.cairn.cli.command;

import java.util.regex.Pattern;

/** Stored text may come from anyone in a team, so it must not be able to drive the reader's terminal. */
public final class TerminalText {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private TerminalText() {}

    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll("");
    }
}
