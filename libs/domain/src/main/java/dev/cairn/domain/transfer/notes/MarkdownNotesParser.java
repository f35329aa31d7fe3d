package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.ContentLength;
import dev.cairn.domain.context.InstructionKeywords;
import dev.cairn.domain.transfer.notes.HeadingOutline.Section;
import dev.cairn.formats.export.MarkdownExport;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;
import org.jspecify.annotations.Nullable;

/**
 * Splits a file such as CLAUDE.md into notes, each of which is imported as a memory. A note is a paragraph with its
 * code, a list entry, a table row, or a list of steps. Each note starts with its headings and its lead-in (the text
 * that introduces its list), because an entry under "Never" would say the opposite without them.
 */
public final class MarkdownNotesParser {
    private static final Pattern FILE_NAME = Pattern.compile("(?i)\\S++(?<=\\.md|\\.mdc)|\\.\\w++");
    private static final Pattern CLOSING_TAGS = Pattern.compile("(?:</[\\w-]++>\\s*+)++");

    public record Read(List<Note> notes, List<SkippedItem> skips) {}

    private final MarkdownDocument markdown;
    private final HeadingOutline outline = new HeadingOutline(this::emptySection);
    private final NoteCollector notes;
    private final ListSplitter lists;
    private final TableSplitter tables;
    private final List<Node> blocks = new ArrayList<>();

    /**
     * The line, such as "Never:", that introduced a recent list as things not to do, or empty if none is in force. It
     * is also put before later lists, for as long as {@link #continuesBan} holds.
     */
    private String ban = "";

    private MarkdownNotesParser(Scope scope, MarkdownDocument markdown) {
        this.markdown = markdown;
        this.notes = new NoteCollector(scope, markdown, outline);
        this.lists = new ListSplitter(markdown, notes);
        this.tables = new TableSplitter(markdown, notes);
    }

    public static Read read(String typed, Scope scope) {
        String text = CleanText.of(typed.startsWith("\uFEFF") ? typed.substring(1) : typed);
        if (text.startsWith(MarkdownExport.MARK)) {
            throw CairnException.invalid(
                    "markdown_export", "A Markdown export is for reading. Import the JSON Lines export instead.");
        }
        List<String> lines =
                new ArrayList<>(text.stripTrailing().stripIndent().lines().toList());
        FrontMatter front = FrontMatter.of(lines);
        Collections.fill(lines.subList(0, front.lines().size()), "");
        try {
            return new MarkdownNotesParser(scope, new MarkdownDocument(lines)).walk(front);
        } catch (StackOverflowError e) {
            throw CairnException.invalid("markdown_too_deep", "The Markdown nests too deeply to be read.");
        }
    }

    private Read walk(FrontMatter front) {
        markdown.blocks().stream()
                .filter(block -> !notes.skipIfNoNote(block, markdown.source(block)))
                .forEach(blocks::add);
        if (!front.lines().isEmpty()) {
            notes.skip(1, "front_matter", "Front matter describes the file, and is no note.");
            Stream.concat(
                            front.files().map(files -> "In " + files).stream(),
                            front
                                    .value("description")
                                    .filter(any -> blocks.stream().noneMatch(Heading.class::isInstance))
                                    .stream())
                    .filter(text -> text.length() <= SectionLabel.MAX_CHARS)
                    .forEach(text -> outline.open(new Section(1, 0, "", text)));
        }
        for (int at = 0; at < blocks.size(); ) {
            at = read(at);
        }
        outline.closeFrom(1);
        return new Read(notes.notes(), notes.skips());
    }

    /** Reads the block at this index with any blocks that belong to it, and returns the index of the next block. */
    private int read(int at) {
        Node block = blocks.get(at);
        if (!isProse(block) || !isListTableOrCode(blockAt(at + 1)) || !continuesBan(markdown.source(block))) {
            ban = "";
        }
        if (block instanceof Heading heading) {
            heading(heading);
            return at + 1;
        }
        if (block instanceof ThematicBreak
                || CLOSING_TAGS.matcher(markdown.source(block)).matches()) {
            outline.closeFrom(HeadingOutline.LABEL);
            return at + 1;
        }
        int end = at + 1;
        // A block quote that ends in a list is complete, so it is not the lead-in of a list that follows.
        boolean complete = block instanceof BlockQuote && block.getLastChild() instanceof ListBlock;
        while (!complete && isListTableOrCode(blockAt(end))) {
            end++;
        }
        if (isListTableOrCode(block)) {
            readListsTablesAndCode(at, end, outline.use());
        } else if (end == at + 1) {
            readParagraph(at);
        } else {
            readWithLeadIn(at, end);
        }
        return end;
    }

    private void heading(Heading heading) {
        String text = SectionLabel.withoutColon(MarkdownDocument.plain(heading).strip());
        outline.closeFrom(2 * heading.getLevel());
        if (text.length() > SectionLabel.MAX_CHARS) {
            notes.add(markdown.line(heading), outline.use(), text, false, List.of(text));
        } else if (!text.isEmpty()
                && !(heading.getLevel() == 1 && FILE_NAME.matcher(text).matches())) {
            outline.open(new Section(markdown.line(heading), 2 * heading.getLevel(), "", text));
        }
    }

    /** Makes a note of a heading that has nothing under it. A heading that is one short word is skipped instead. */
    private void emptySection(Section section) {
        if (ContentLength.of(section.text()) < ContentLength.FRAGMENT
                && !section.text().contains(" ")) {
            notes.skip(section.line(), "empty_section", "There is nothing under this heading.");
        } else {
            notes.add(section.line(), outline.use(), section.text(), false, List.of(section.text()));
        }
    }

    /**
     * Reads a paragraph that no list, table or code follows. It becomes a note, unless it acts as a heading (a {@link
     * SectionLabel}) for the paragraphs or headings after it.
     */
    private void readParagraph(int at) {
        int line = markdown.line(blocks.get(at));
        String text = markdown.source(blocks.get(at));
        SectionLabel label = SectionLabel.of(text);
        Node next = blockAt(at + 1);
        if (label != null && SectionLabel.endsInColon(text) && next instanceof Heading heading) {
            int rank = 2 * heading.getLevel() - 1;
            if (heading.getLevel() > 1
                    && (outline.hasRank(rank) || !(outline.hasRank(rank + 1) || outline.hasRank(rank + 3)))) {
                outline.closeFrom(rank);
                outline.open(new Section(line, rank, "", text.replaceFirst("[:：](?=[*_]*+$)", "")));
                return;
            }
        }
        SectionLabel following = isProse(next) ? SectionLabel.of(markdown.source(blocks.get(at + 1))) : null;
        boolean overLabels = following != null && isListTableOrCode(blockAt(at + 2));
        if (label != null
                && isProse(next)
                && (label != SectionLabel.PLAIN || following != SectionLabel.PLAIN || overLabels)) {
            outline.closeLabel(label.name());
            String shape = label.name() + (overLabels && label == following ? " over labels" : "");
            outline.closeLabel(shape);
            outline.open(new Section(line, HeadingOutline.LABEL, shape, text));
            return;
        }
        if (label == SectionLabel.EMPHASISED) {
            outline.closeLabel(label.name());
        }
        notes.add(line, outline.use(), text, false, List.of(text));
    }

    private void readWithLeadIn(int at, int end) {
        Node block = blocks.get(at);
        String text = markdown.source(block);
        SectionLabel label = SectionLabel.of(text);
        if (label != null) {
            outline.closeLabel(label.name());
        }
        int last = text.length() > SectionLabel.MAX_CHARS && !SectionLabel.endsSentence(text)
                ? end - 1
                : lastCode(at, end);
        if (last > at || (label == null && !SectionLabel.endsInColon(text))) {
            String whole = markdown.source(block, blocks.get(last));
            notes.add(markdown.line(block), outline.use(), whole, false, List.of(whole));
        }
        notes.setLeadIn(text);
        NoteContext above = ban.isEmpty() ? outline.use() : outline.use().and(ban);
        readListsTablesAndCode(last + 1, end, above.and(label == null ? sentencesUpTo(at) : text));
        notes.setLeadIn("");
        if (ban.isEmpty() && label != null && InstructionKeywords.isProhibition(text)) {
            ban = text;
        }
    }

    /**
     * Whether the prohibition in {@link #ban} also covers the list that this text introduces. It always does if the
     * text starts with a bracket. A bold or italic prohibition also does, unless the text is emphasised too, is a
     * closing tag, or may state a rule of its own.
     */
    private boolean continuesBan(String text) {
        return text.startsWith("(")
                || (SectionLabel.of(ban) == SectionLabel.EMPHASISED
                        && SectionLabel.of(text) != SectionLabel.EMPHASISED
                        && !CLOSING_TAGS.matcher(text).matches()
                        && !InstructionKeywords.mayStateRule(text));
    }

    /**
     * Builds a list's lead-in from the block at this index, with up to two short paragraphs before it. From a long text
     * it keeps only the first and last sentences, and those with a negative word such as "never".
     */
    private String sentencesUpTo(int at) {
        int first = at;
        while (first > Math.max(0, at - 2)
                && blocks.get(first - 1) instanceof Paragraph before
                && SectionLabel.of(markdown.source(before)) == null
                && markdown.source(before, blocks.get(at)).length() <= SectionLabel.MAX_CHARS) {
            first--;
        }
        String text = markdown.source(blocks.get(first), blocks.get(at));
        if (text.length() <= SectionLabel.MAX_CHARS) {
            return text;
        }
        List<String> sentences = List.of(text.split("(?<=[.!?])\\s++|(?<=[。！？])"));
        String kept = IntStream.range(0, sentences.size())
                .filter(index -> index == 0
                        || index == sentences.size() - 1
                        || InstructionKeywords.hasNegativeWord(sentences.get(index)))
                .mapToObj(sentences::get)
                .collect(Collectors.joining(" "));
        return kept.length() <= 3 * SectionLabel.MAX_CHARS
                ? kept
                : kept.substring(0, kept.offsetByCodePoints(0, SectionLabel.MAX_CHARS)) + "…";
    }

    /** Adds the notes of consecutive lists, tables and code blocks, all under the same headings and lead-in. */
    private void readListsTablesAndCode(int from, int end, NoteContext context) {
        for (int at = from; at < end; at++) {
            Node block = blocks.get(at);
            if (block instanceof TableBlock) {
                tables.split(block, context);
                continue;
            }
            at = lastCode(at, end);
            if (block instanceof ListBlock) {
                lists.split(block, blocks.get(at), context);
            } else {
                String code = markdown.source(block, blocks.get(at));
                notes.add(markdown.line(block), context, code, false, List.of(code));
            }
        }
    }

    private int lastCode(int at, int end) {
        int last = at;
        while (last + 1 < end && isCode(blocks.get(last + 1))) {
            last++;
        }
        return last;
    }

    private @Nullable Node blockAt(int at) {
        return at < blocks.size() ? blocks.get(at) : null;
    }

    private static boolean isCode(@Nullable Node block) {
        return block instanceof FencedCodeBlock || block instanceof IndentedCodeBlock;
    }

    private static boolean isListTableOrCode(@Nullable Node block) {
        return isCode(block) || block instanceof ListBlock || block instanceof TableBlock;
    }

    private static boolean isProse(@Nullable Node block) {
        return block != null
                && !isListTableOrCode(block)
                && !(block instanceof Heading || block instanceof ThematicBreak);
    }
}
