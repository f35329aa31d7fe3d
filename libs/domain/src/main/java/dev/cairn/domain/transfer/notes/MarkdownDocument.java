package dev.cairn.domain.transfer.notes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Parses a Markdown document into blocks, with their line numbers and text. It first corrects what people often type
 * and Markdown would misread, such as "•" for a bullet.
 */
final class MarkdownDocument {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Pattern LIST_MARK = Pattern.compile("^\\s*+(?:[-+*]|\\d{1,9}[.)])(?:\\s++|$)");
    private static final Pattern TYPED_BULLET = Pattern.compile("^ {0,3}+[•・●▪]\\s*+");

    private static final Pattern MARKS_AT_START = Pattern.compile("^\\h*+(?:#{1,6}+|[-+*]|\\d{1,9}+[.)])\\h");

    private final List<String> lines = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();
    private final Node document;

    MarkdownDocument(List<String> typed) {
        List<String> marked = typed.stream()
                .map(line -> TYPED_BULLET.matcher(withPlainSpaces(line)).replaceFirst("- "))
                .toList();
        Set<Integer> labels = new HashSet<>();
        children(PARSER.parse(String.join("\n", marked))).stream()
                .filter(ListBlock.class::isInstance)
                .forEach(list -> findLabels(list, marked, labels));
        for (int index = 0; index < marked.size(); index++) {
            if (labels.contains(index)) {
                lines.add("");
                numbers.add(index + 1);
            }
            lines.add(marked.get(index));
            numbers.add(index + 1);
        }
        document = PARSER.parse(String.join("\n", lines));
    }

    /**
     * Replaces non-breaking and wide spaces around a line's leading "#", bullet or number with plain spaces. Otherwise
     * Markdown would not see a heading or a list entry there.
     */
    private static String withPlainSpaces(String line) {
        return MARKS_AT_START.matcher(line).replaceFirst(marks -> marks.group().replaceAll("\\p{Zs}", " "));
    }

    /**
     * Adds to {@code labels} the index of each line, such as "**Don't**", that acts as a heading directly below a list
     * entry. Markdown would read such a line as part of that entry, unless a blank line is put before it.
     */
    private static void findLabels(Node block, List<String> lines, Set<Integer> labels) {
        if (!(block instanceof Paragraph)) {
            children(block).forEach(child -> findLabels(child, lines, labels));
            return;
        }
        block.getSourceSpans().stream()
                .skip(1)
                .filter(span -> span.getColumnIndex() == 0)
                .forEach(span -> {
                    int index = span.getLineIndex();
                    String line = lines.get(index);
                    boolean beforeEntry = lines.subList(index + 1, Math.min(index + 3, lines.size())).stream()
                            .filter(next -> !next.isEmpty())
                            .limit(1)
                            .anyMatch(next -> LIST_MARK.matcher(next).find());
                    boolean wrapped = Character.isWhitespace(line.charAt(0))
                            || Character.isLowerCase(line.charAt(0))
                            || (lines.get(index - 1).length() > 60 && !SectionLabel.endsSentence(lines.get(index - 1)));
                    if (SectionLabel.of(line) == SectionLabel.EMPHASISED
                            || (beforeEntry && (SectionLabel.endsInColon(line) || !wrapped))) {
                        labels.add(index);
                    }
                });
    }

    List<Node> blocks() {
        return children(document).stream()
                .filter(block -> !block.getSourceSpans().isEmpty())
                .toList();
    }

    static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }

    int line(Node block) {
        return numbers.get(block.getSourceSpans().get(0).getLineIndex());
    }

    String source(Node block) {
        return source(block, block);
    }

    String source(Node first, Node last) {
        List<SourceSpan> spans = last.getSourceSpans();
        return String.join(
                        "\n",
                        lines.subList(
                                first.getSourceSpans().get(0).getLineIndex(),
                                spans.get(spans.size() - 1).getLineIndex() + 1))
                .strip();
    }

    /** Returns the source from a list entry to the last node, without the entry's bullet or number. */
    String entry(Node item, Node last) {
        return LIST_MARK.matcher(source(item, last)).replaceFirst("");
    }

    String cell(Node cell) {
        return cell.getSourceSpans().stream()
                .map(span -> lines.get(span.getLineIndex())
                        .substring(span.getColumnIndex(), span.getColumnIndex() + span.getLength()))
                .collect(Collectors.joining())
                .strip();
    }

    /** Returns a node's text without Markdown formatting. */
    static String plain(Node node) {
        if (node instanceof Text text) {
            return text.getLiteral();
        } else if (node instanceof Code code) {
            return code.getLiteral();
        } else if (node instanceof HtmlInline html) {
            return html.getLiteral();
        }
        return node instanceof SoftLineBreak
                ? " "
                : children(node).stream().map(MarkdownDocument::plain).collect(Collectors.joining());
    }
}
