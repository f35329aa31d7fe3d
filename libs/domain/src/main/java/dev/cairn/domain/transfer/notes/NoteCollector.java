package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Node;

/** Collects the notes of one Markdown file, and the parts of it that were skipped. */
final class NoteCollector {
    private static final int MAX_NOTES = 10_000;
    private static final Pattern INCLUDES = Pattern.compile("(?:@\\S++\\s*+)++");

    private final Scope scope;
    private final MarkdownDocument markdown;
    private final HeadingOutline outline;
    private final List<Note> notes = new ArrayList<>();
    private final List<SkippedItem> skips = new ArrayList<>();
    private String leadIn = "";

    NoteCollector(Scope scope, MarkdownDocument markdown, HeadingOutline outline) {
        this.scope = scope;
        this.markdown = markdown;
        this.outline = outline;
    }

    /** Sets the paragraph that introduces the next notes, or the empty string for none. */
    void setLeadIn(String leadIn) {
        this.leadIn = leadIn;
    }

    /**
     * Adds a note, with its refs: the hashes by which an import recognises text that it has imported before. Besides
     * the note's own ref, there is one for each other wording that an earlier import may have stored. This keeps a note
     * from being imported twice, or again after an erasure.
     *
     * @param sources the texts that the note may have been stored as. Each is hashed with up to two outer headings
     *     dropped, and with or without the lead-in.
     */
    void add(int line, NoteContext context, String text, boolean steps, List<String> sources) {
        if (notes.size() == MAX_NOTES) {
            throw CairnException.tooLarge(
                    "too_many_notes", "A file may have " + MAX_NOTES + " notes; split it into several files.");
        }
        Set<String> wordings = new LinkedHashSet<>(List.of(context.prefix() + text));
        List<String> headings = outline.headings();
        for (int from = 0; from <= Math.min(2, headings.size()); from++) {
            String prefix = NoteContext.ofHeadings(headings.subList(from, headings.size()))
                    .prefix();
            for (String source : sources) {
                if (SectionLabel.endsInColon(leadIn) && leadIn.length() <= SectionLabel.MAX_CHARS) {
                    wordings.add(prefix + leadIn + " " + source);
                }
                wordings.add(prefix + source);
            }
        }
        notes.add(context.note(
                line,
                text,
                steps,
                wordings.stream().map(words -> ItemRefs.of(scope.name(), words)).toList()));
    }

    void skip(int line, String code, String reason) {
        skips.add(new SkippedItem(line, "memory", code, reason));
    }

    /** Skips a block that is only a comment or only includes other files, and returns whether it did. */
    boolean skipIfNoNote(Node block, String text) {
        if (block instanceof HtmlBlock
                && text.startsWith("<!--")
                && text.indexOf("-->") == text.length() - "-->".length()) {
            skip(markdown.line(block), "comment", "A comment is not meant to be read.");
            return true;
        }
        if (INCLUDES.matcher(text).matches()) {
            skip(markdown.line(block), "include", "This only includes another file; import that one too.");
            return true;
        }
        return false;
    }

    List<Note> notes() {
        return notes;
    }

    List<SkippedItem> skips() {
        return skips.stream().sorted(Comparator.comparingInt(SkippedItem::line)).toList();
    }
}
