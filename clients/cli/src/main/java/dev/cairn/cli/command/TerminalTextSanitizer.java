package dev.cairn.cli.command;

import java.util.regex.Pattern;

/** Removes control characters, so that text which a teammate stored cannot drive the reader's terminal. */
public final class TerminalTextSanitizer {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private TerminalTextSanitizer() {}

    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll("");
    }
}
