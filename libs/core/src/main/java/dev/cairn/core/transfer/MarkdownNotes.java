package dev.cairn.core.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * Cuts notes such as CLAUDE.md into memories: one for each paragraph, with the code that follows it, and one for each
 * entry of a list. Each starts with its heading and lead-in, since under "Never:" an entry alone says the opposite.
 */
public final class MarkdownNotes {
    public static final Header HEADER = Header.of("notes");

    private static final Parser PARSER =
            Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    private static final Pattern FRONT_MATTER_FIELD = Pattern.compile("[\\w-]++:.*");
    private static final Pattern LIST_MARK = Pattern.compile("^\\s*+(?:[-+*]|\\d{1,9}[.)])\\s*+");
    private static final Pattern INCLUDES = Pattern.compile("(?:@\\S++\\s*+)++");
    private static final Pattern LEAD_IN = Pattern.compile("[:：][*_]*+$");

    /** Beyond this a heading or lead-in is a text of its own, and would drown the entries that repeat it. */
    private static final int MAX_CONTEXT_CHARS = 200;

    private static final int MAX_HEADING_LEVEL = 6;

    private final List<String> lines;
    private final Scope scope;
    private final ItemSink sink;
    private final String[] headings = new String[MAX_HEADING_LEVEL];

    private MarkdownNotes(List<String> lines, Scope scope, ItemSink sink) {
        this.lines = lines;
        this.scope = scope;
        this.sink = sink;
        Arrays.fill(headings, "");
    }

    public static void read(String markdown, Scope scope, ItemSink sink) {
        String text = CleanText.of(markdown.startsWith("\uFEFF") ? markdown.substring(1) : markdown);
        if (text.startsWith(MarkdownExport.MARK)) {
            throw CairnException.invalid(
                    "markdown_export", "A Markdown export is for reading. Import the JSON Lines export instead.");
        }
        List<String> lines =
                new ArrayList<>(text.lines().map(String::stripTrailing).toList());
        blankFrontMatter(lines, sink);
        try {
            new MarkdownNotes(lines, scope, sink).walk(PARSER.parse(String.join("\n", lines)));
        } catch (StackOverflowError e) {
            throw CairnException.invalid("markdown_too_deep", "The Markdown nests too deeply to be read.");
        }
    }

    private static void blankFrontMatter(List<String> lines, ItemSink sink) {
        if (lines.size() > 2
                && lines.get(0).equals("---")
                && FRONT_MATTER_FIELD.matcher(lines.get(1)).matches()) {
            int end = lines.subList(1, lines.size()).indexOf("---") + 1;
            if (end > 0) {
                Collections.fill(lines.subList(0, end + 1), "");
                sink.skip(new Skip(1, "memory", "front_matter", "Front matter describes the file, and is no note."));
            }
        }
    }

    private void walk(Node document) {
        Node block = document.getFirstChild();
        // A title names the file, and adds nothing to what is in it.
        if (block instanceof Heading title && title.getLevel() == 1 && isOnlyTitle(title) && title.getNext() != null) {
            block = block.getNext();
        }
        while (block != null) {
            block = read(block).getNext();
        }
    }

    private static boolean isOnlyTitle(Heading title) {
        return plain(title).matches("(?i).*\\.mdc?|.*(?:agents?|claude|guide|guidelines|instructions|memory|notes).*");
    }

    /** Returns the last block that it has used. */
    private Node read(Node block) {
        if (block instanceof Heading heading) {
            Arrays.fill(headings, heading.getLevel() - 1, headings.length, "");
            if (standsAlone(heading)) {
                note(heading, plain(heading));
            } else {
                headings[heading.getLevel() - 1] = plain(heading);
            }
        } else if (block instanceof ListBlock) {
            entries(block, "");
        } else if (block instanceof HtmlBlock && isComment(source(block, block))) {
            sink.skip(new Skip(firstLine(block), "memory", "comment", "A comment is not meant to be read."));
        } else if (!(block instanceof ThematicBreak) && !block.getSourceSpans().isEmpty()) {
            return paragraph(block);
        }
        return block;
    }

    /** A heading with nothing under it, or one of great length, is a note itself. */
    private static boolean standsAlone(Heading heading) {
        Node next = heading.getNext();
        while (next instanceof ThematicBreak) {
            next = next.getNext();
        }
        return next == null
                || (next instanceof Heading other && other.getLevel() <= heading.getLevel())
                || plain(heading).length() > MAX_CONTEXT_CHARS;
    }

    private static boolean isComment(String html) {
        return html.startsWith("<!--") && html.indexOf("-->") == html.length() - "-->".length();
    }

    private Node paragraph(Node block) {
        String text = source(block, block);
        if (block instanceof Paragraph
                && block.getNext() instanceof ListBlock list
                && LEAD_IN.matcher(text).find()) {
            if (text.length() <= MAX_CONTEXT_CHARS) {
                entries(list, text + " ");
            } else {
                note(block, source(block, list));
            }
            return list;
        }
        Node last = block;
        while (block instanceof Paragraph
                && (last.getNext() instanceof FencedCodeBlock || last.getNext() instanceof IndentedCodeBlock)) {
            last = last.getNext();
        }
        note(block, source(block, last));
        return last;
    }

    private void entries(Node list, String leadIn) {
        for (Node entry = list.getFirstChild(); entry != null; entry = entry.getNext()) {
            String text = LIST_MARK.matcher(source(entry, entry)).replaceFirst("");
            note(entry, (leadIn + text).strip());
        }
    }

    private void note(Node block, String text) {
        if (text.isEmpty()) {
            return;
        }
        if (INCLUDES.matcher(text).matches()) {
            sink.skip(new Skip(
                    firstLine(block), "memory", "include", "This only includes another file; import that one too."));
            return;
        }
        String context =
                Arrays.stream(headings).filter(heading -> !heading.isEmpty()).collect(Collectors.joining(" / "));
        String content = context.isEmpty() ? text : context + ": " + text;
        sink.take(
                firstLine(block),
                new MemoryItem(
                        Refs.of(scope.name(), content),
                        scope,
                        null,
                        MemoryStatus.ACTIVE,
                        Confidence.HIGH.value(),
                        null,
                        List.of(MemoryItem.State.of(Claim.of(content), null))));
    }

    private String source(Node first, Node last) {
        List<SourceSpan> spans = last.getSourceSpans();
        return String.join(
                        "\n",
                        lines.subList(
                                firstLine(first) - 1,
                                spans.get(spans.size() - 1).getLineIndex() + 1))
                .strip();
    }

    private static int firstLine(Node block) {
        return block.getSourceSpans().get(0).getLineIndex() + 1;
    }

    private static String plain(Heading heading) {
        StringBuilder words = new StringBuilder();
        heading.accept(new AbstractVisitor() {
            @Override
            public void visit(Text text) {
                words.append(text.getLiteral());
            }

            @Override
            public void visit(SoftLineBreak lineBreak) {
                words.append(' ');
            }

            @Override
            public void visit(HtmlInline html) {
                words.append(html.getLiteral());
            }

            @Override
            public void visit(Code code) {
                words.append(code.getLiteral());
            }
        });
        return LEAD_IN.matcher(words.toString().strip()).replaceFirst("");
    }
}
