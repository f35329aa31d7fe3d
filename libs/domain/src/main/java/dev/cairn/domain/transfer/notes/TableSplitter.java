package dev.cairn.domain.transfer.notes;

import dev.cairn.domain.screening.AdmissionRules;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commonmark.node.Node;

/** Makes a note of each row of a Markdown table. */
final class TableSplitter {
    private final MarkdownDocument markdown;
    private final NoteCollector notes;

    TableSplitter(MarkdownDocument markdown, NoteCollector notes) {
        this.markdown = markdown;
        this.notes = notes;
    }

    /**
     * Adds the table's notes. Each cell is prefixed with its column's name, because a cell under "Don't" would say the
     * opposite without it.
     */
    void split(Node table, NoteContext context) {
        List<Node> rows = MarkdownDocument.children(table).stream()
                .flatMap(part -> MarkdownDocument.children(part).stream())
                .toList();
        List<String> columns = MarkdownDocument.children(rows.get(0)).stream()
                .map(markdown::cell)
                .toList();
        String whole = markdown.source(table);
        List<String> within = whole.length() <= AdmissionRules.DEFAULT.maxLength() ? List.of(whole) : List.of();
        if (rows.size() == 1 || markdown.source(rows.get(0)).length() > 3 * SectionLabel.MAX_CHARS) {
            notes.add(markdown.line(table), context, whole, false, within);
            return;
        }
        for (Node row : rows.subList(1, rows.size())) {
            List<String> cells =
                    MarkdownDocument.children(row).stream().map(markdown::cell).toList();
            String typed = markdown.source(row);
            String named = IntStream.range(0, columns.size())
                    .filter(index -> !cells.get(index).isEmpty())
                    .mapToObj(
                            index -> (columns.get(index).isEmpty() ? "" : columns.get(index) + ": ") + cells.get(index))
                    .collect(Collectors.joining("; "));
            // Detect whether the parser lost text. A "|" inside code makes extra cells, which the parser drops.
            boolean cut = letters(String.join("", cells)) < letters(typed);
            if (cut || !named.isEmpty()) {
                notes.add(
                        markdown.line(row),
                        context,
                        cut ? markdown.source(rows.get(0)) + "\n" + typed : named,
                        false,
                        within);
            }
        }
    }

    private static long letters(String text) {
        return text.codePoints().filter(Character::isLetterOrDigit).count();
    }
}
