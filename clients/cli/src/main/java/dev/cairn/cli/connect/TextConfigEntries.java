package dev.cairn.cli.connect;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.BundledFiles;
import java.nio.file.Path;

/** Builds the {@link ConfigEntry}s that are a section of a Markdown file, or a whole file that Cairn owns. */
final class TextConfigEntries {
    private static final String OPENING = "<!-- cairn:begin (kept by `cairn connect`) -->";
    private static final String CLOSING = "<!-- cairn:end -->";

    private TextConfigEntries() {}

    static ConfigEntry passage(Path file, String content) {
        String passage = OPENING + "\n" + content + CLOSING;
        return new ConfigEntry(
                file, ConfigEntry.INSTRUCTIONS, true, text -> with(text, passage), TextConfigEntries::without);
    }

    static ConfigEntry whole(Path file, String what, String content) {
        return new ConfigEntry(file, what, false, text -> content, text -> "");
    }

    static String template(String name) {
        return BundledFiles.text(TextConfigEntries.class, name);
    }

    private static String with(String text, String passage) {
        int start = text.indexOf(OPENING);
        if (start < 0) {
            return text + (text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n") + passage + "\n";
        }
        return text.substring(0, start) + passage + text.substring(end(text, start));
    }

    private static String without(String text) {
        int start = text.indexOf(OPENING);
        if (start < 0) {
            return text;
        }
        String before = text.substring(0, start);
        String after = text.substring(end(text, start));
        return before.substring(0, before.endsWith("\n\n") ? start - 1 : start)
                + after.substring(after.startsWith("\n") ? 1 : 0);
    }

    private static int end(String text, int start) {
        int closing = text.indexOf(CLOSING, start);
        if (closing < 0) {
            throw CairnException.invalid("unreadable_config", "Cairn's passage in it has lost its line " + CLOSING);
        }
        return closing + CLOSING.length();
    }
}
