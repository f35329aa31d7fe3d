package dev.cairn.domain.transfer.notes;

import dev.cairn.domain.context.RuleKeywords;
import java.util.List;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;

/** Makes notes of a Markdown list: one for each entry, or one for the whole list if its entries are steps. */
final class ListSplitter {
    private static final int MAX_STEPS_CHARS = 4000;

    /** A parent entry longer than this is a rule itself, and its nested entries are details of that rule. */
    private static final int MAX_GROUP_NAME_CHARS = 16;

    private final MarkdownDocument markdown;
    private final NoteCollector notes;

    ListSplitter(MarkdownDocument markdown, NoteCollector notes) {
        this.markdown = markdown;
        this.notes = notes;
    }

    /** Adds the list's notes. {@code last} is the list itself, or the code after it, which belongs to its last entry. */
    void split(Node list, Node last, NoteContext context) {
        entries(list, last, context, List.of());
    }

    /** For a nested list, {@code parent} holds the text of the outermost entry that contains it. */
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

    /** Whether numbered entries are steps, which make sense only together, and not rules, which each make a note. */
    private static boolean areSteps(List<String> entries, NoteContext context) {
        return entries.size() > 1
                && entries.stream().mapToInt(String::length).sum() <= MAX_STEPS_CHARS
                && !context.listsRules()
                && 2 * entries.stream().filter(RuleKeywords::hasRuleWord).count() < entries.size();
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
