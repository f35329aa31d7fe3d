package dev.cairn.formats.export;

import dev.cairn.core.memory.Kind;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One note from an imported Markdown file, such as a list item or a paragraph, which will become a memory.
 *
 * @param context the headings and introductory lines above the note, which are copied to the start of {@code content}
 *     so that it can be understood alone
 * @param banned whether the context, such as a "Never" heading, forbids what the rest of the note says
 * @param harmlessInParts whether the note looks like a planted instruction (prompt injection) only because its context
 *     was put before it
 * @param refs the {@linkplain ItemRefs ids} under which this text may have been imported before. The first is the id
 *     under which it is imported now
 */
public record Note(
        int line,
        String content,
        String context,
        Kind kind,
        boolean banned,
        boolean harmlessInParts,
        List<String> refs) {
    /** Returns the note without its context. */
    public String text() {
        return content.startsWith(context) ? content.substring(context.length()).strip() : content;
    }

    public Note redacted(UnaryOperator<String> redactor) {
        return new Note(line, redactor.apply(content), redactor.apply(context), kind, banned, harmlessInParts, refs);
    }
}
