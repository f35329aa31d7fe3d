package dev.cairn.domain.transfer.notes;

import dev.cairn.domain.context.InstructionKeywords;
import java.util.List;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;

/**
 * Splits a Markdown list into notes, each of which is imported as a memory. Every entry becomes a note, unless the
 * entries are numbered steps, which become one note together.
 */
final class ListSplitter {
    private static final int MAX_STEPS_CHARS = 4000;

    /**
     * The longest parent entry, such as "Testing", that can act as a heading for its nested entries without ending in a
     * colon. A longer one makes a single note together with its nested entries.
     */
    private static final int MAX_GROUP_NAME_CHARS = 16;

    private final MarkdownDocument markdown;
    private final NoteCollector notes;

    ListSplitter(MarkdownDocument markdown, NoteCollector notes) {
        this.markdown = markdown;
        this.notes = notes;
    }

    /**
     * Adds the list's notes. If code blocks follow the list, {@code last} is the last of them, and they become part of
     * the list's final entry. Otherwise {@code last} is the list itself.
     */
    void split(Node list, Node last, NoteContext context) {
        entries(list, last, context, List.of());
    }

    /**
     * Adds the notes of a list or a nested list. {@code parent} holds the text of the top-level entry that a nested
     * list is in, and is empty for a top-level list.
     */
    private void entries(Node list, Node last, NoteContext outer, List<String> parent) {
        List<Node> items = MarkdownDocument.children(list);
        List<String> texts =
                items.stream().map(item -> markdown.entry(item, item)).toList();
        if (list instanceof OrderedList && areSteps(texts, outer)) {
            notes.add(markdown.line(list), outer, markdown.source(list, last), true, parent.isEmpty() ? texts : parent);
            return;
        }
        NoteContext context = outer;
        for (int index = 0; index < items.size(); index++) {
            Node item = items.get(index);
            String text = texts.get(index);
            boolean more = index + 1 < items.size();
            Node end = more || last.equals(list) ? item : last;
            List<String> within = parent.isEmpty() ? List.of(text) : parent;
            if (MarkdownDocument.children(item).size() == 2
                    && item.getFirstChild() instanceof Paragraph head
                    && head.getNext() instanceof ListBlock nested
                    && context.prefix().length() <= 3 * SectionLabel.MAX_CHARS
                    && namesGroup(head, markdown.entry(item, head))) {
                entries(nested, end.equals(item) ? nested : end, context.and(markdown.entry(item, head)), within);
            } else if (more
                    && headsSiblings(item, text)
                    && !headsSiblings(items.get(index + 1), texts.get(index + 1))) {
                context = outer.and(text);
            } else if (!text.isEmpty() || !end.equals(item)) {
                if (!notes.skipIfNoNote(item, text)) {
                    notes.add(markdown.line(item), context, markdown.entry(item, end), false, within);
                }
            }
        }
    }

    /**
     * Whether a numbered list holds steps, which stay together in one note. Otherwise each entry is a separate
     * instruction and gets its own note.
     */
    private static boolean areSteps(List<String> entries, NoteContext context) {
        return entries.size() > 1
                && entries.stream().mapToInt(String::length).sum() <= MAX_STEPS_CHARS
                && !context.listsRules()
                && 2 * entries.stream().filter(InstructionKeywords::hasRuleWord).count() < entries.size();
    }

    private static boolean namesGroup(Node paragraph, String text) {
        return SectionLabel.of(text) != null
                && (SectionLabel.endsInColon(text)
                        || MarkdownDocument.plain(paragraph).length() <= MAX_GROUP_NAME_CHARS);
    }

    /** Whether the entry is a label, such as "- Never:", for the entries that follow it at the same level. */
    private static boolean headsSiblings(Node item, String text) {
        return !text.contains("\n")
                && namesGroup(item, text)
                && (SectionLabel.endsInColon(text)
                        || (SectionLabel.of(text) == SectionLabel.EMPHASISED && !text.contains(" ")));
    }
}
