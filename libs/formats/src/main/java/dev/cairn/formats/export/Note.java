package dev.cairn.formats.export;

import dev.cairn.core.memory.Kind;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One self-contained statement from a notes file.
 *
 * @param context the headings and lead-ins with which {@code content} starts
 * @param banned whether the context, such as a "Never" heading, forbids what the rest of the note says
 * @param harmlessInParts whether the note looks like prompt injection only because its context was put before it
 * @param refs the refs under which this text may have been imported before, starting with the note's own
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
