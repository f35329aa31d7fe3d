package dev.cairn.formats.export;

import dev.cairn.core.memory.Kind;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One statement of a notes file, which stands alone.
 *
 * @param context the headings and lead-ins with which {@code content} starts
 * @param banned whether the context forbids what the rest says
 * @param harmlessInParts whether it reads as a planted instruction only because its context was put before it
 * @param refs the names under which these words may have been imported before, its own first
 */
public record Note(
        int line,
        String content,
        String context,
        Kind kind,
        boolean banned,
        boolean harmlessInParts,
        List<String> refs) {
    /** The note without its context. */
    public String text() {
        return content.startsWith(context) ? content.substring(context.length()).strip() : content;
    }

    public Note redacted(UnaryOperator<String> redactor) {
        return new Note(line, redactor.apply(content), redactor.apply(context), kind, banned, harmlessInParts, refs);
    }
}
