package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.review.AdmissionRules;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.ContentLength;
import dev.cairn.core.text.RuleWords;
import dev.cairn.domain.transfer.notes.Outline.Section;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MarkdownExport;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file such as CLAUDE.md into notes: a paragraph with its code, an entry of a list, a row of a table, a run of steps.
 * Each starts with what introduces it, since under "Never" an entry alone says the opposite.
 */
public final class MarkdownNotes {
    private static final int MAX_NOTES = 10_000;
    private static final int MAX_STEPS_CHARS = 4000;

    /** A parent entry that is longer is a rule itself, and its children qualify it. */
    private static final int MAX_GROUP_NAME_CHARS = 16;

    private static final Pattern FILE_NAME = Pattern.compile("(?i)\\S++(?<=\\.md|\\.mdc)|\\.\\w++");
    private static final Pattern INCLUDES = Pattern.compile("(?:@\\S++\\s*+)++");
    private static final Pattern CLOSING_TAGS = Pattern.compile("(?:</[\\w-]++>\\s*+)++");

    public record Read(List<Note> notes, List<SkippedItem> skips) {}

    private final Scope scope;
    private final MarkdownDocument markdown;
    private final Outline outline = new Outline(this::emptySection);
    private final List<Note> notes = new ArrayList<>();
    private final List<SkippedItem> skips = new ArrayList<>();
    private final List<Node> blocks = new ArrayList<>();

    /** The paragraph that introduces the blocks in hand. */
    private String leadIn = "";

    /** The label, such as "Never:", that makes prohibitions of the lists just read, and perhaps of the next. */
    private String ban = "";

    private MarkdownNotes(Scope scope, MarkdownDocument markdown) {
        this.scope = scope;
        this.markdown = markdown;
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
            return new MarkdownNotes(scope, new MarkdownDocument(lines)).walk(front);
        } catch (StackOverflowError e) {
            throw CairnException.invalid("markdown_too_deep", "The Markdown nests too deeply to be read.");
        }
    }

    private Read walk(FrontMatter front) {
        markdown.blocks().stream()
                .filter(block -> !skipped(block, markdown.source(block)))
                .forEach(blocks::add);
        if (!front.lines().isEmpty()) {
            skip(1, "front_matter", "Front matter describes the file, and is no note.");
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
        skips.sort(Comparator.comparingInt(SkippedItem::line));
        return new Read(notes, skips);
    }

    private boolean skipped(Node block, String text) {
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

    /** Returns the place of the next block to read. */
    private int read(int at) {
        Node block = blocks.get(at);
        if (!isProse(block) || !isIntroduced(blockAt(at + 1)) || !continuesBan(markdown.source(block))) {
            ban = "";
        }
        if (block instanceof Heading heading) {
            heading(heading);
            return at + 1;
        }
        if (block instanceof ThematicBreak
                || CLOSING_TAGS.matcher(markdown.source(block)).matches()) {
            outline.closeFrom(Outline.LABEL);
            return at + 1;
        }
        int end = at + 1;
        // A quote that ends in a list of its own does not introduce the next one.
        boolean complete = block instanceof BlockQuote && block.getLastChild() instanceof ListBlock;
        while (!complete && isIntroduced(blockAt(end))) {
            end++;
        }
        if (isIntroduced(block)) {
            introduced(at, end, outline.use());
        } else if (end == at + 1) {
            alone(at);
        } else {
            introducing(at, end);
        }
        return end;
    }

    private void heading(Heading heading) {
        String text = SectionLabel.withoutColon(MarkdownDocument.plain(heading).strip());
        outline.closeFrom(2 * heading.getLevel());
        if (text.length() > SectionLabel.MAX_CHARS) {
            note(markdown.line(heading), outline.use(), text, false, List.of(text));
        } else if (!text.isEmpty()
                && !(heading.getLevel() == 1 && FILE_NAME.matcher(text).matches())) {
            outline.open(new Section(markdown.line(heading), 2 * heading.getLevel(), "", text));
        }
    }

    /** A heading with nothing under it is a note itself. */
    private void emptySection(Section section) {
        if (ContentLength.of(section.text()) < ContentLength.FRAGMENT
                && !section.text().contains(" ")) {
            skip(section.line(), "empty_section", "There is nothing under this heading.");
        } else {
            note(section.line(), outline.use(), section.text(), false, List.of(section.text()));
        }
    }

    /** A paragraph with no list, table or code after it is a note, or the label of the paragraphs or headings that follow. */
    private void alone(int at) {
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
        boolean overLabels = following != null && isIntroduced(blockAt(at + 2));
        if (label != null
                && isProse(next)
                && (label != SectionLabel.PLAIN || following != SectionLabel.PLAIN || overLabels)) {
            outline.closeLabel(label.name());
            String shape = label.name() + (overLabels && label == following ? " over labels" : "");
            outline.closeLabel(shape);
            outline.open(new Section(line, Outline.LABEL, shape, text));
            return;
        }
        if (label == SectionLabel.EMPHASISED) {
            outline.closeLabel(label.name());
        }
        note(line, outline.use(), text, false, List.of(text));
    }

    private void introducing(int at, int end) {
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
            note(markdown.line(block), outline.use(), whole, false, List.of(whole));
        }
        leadIn = text;
        NoteContext above = ban.isEmpty() ? outline.use() : outline.use().and(ban);
        introduced(last + 1, end, above.and(label == null ? sentencesUpTo(at) : text));
        leadIn = "";
        if (ban.isEmpty() && label != null && RuleWords.forbids(text)) {
            ban = text;
        }
    }

    /**
     * Whether an earlier prohibition label still applies. A bold one covers the plain lead-ins after it, unless they
     * state a rule of their own; any one applies across a side remark.
     */
    private boolean continuesBan(String text) {
        return text.startsWith("(")
                || (SectionLabel.of(ban) == SectionLabel.EMPHASISED
                        && SectionLabel.of(text) != SectionLabel.EMPHASISED
                        && !CLOSING_TAGS.matcher(text).matches()
                        && !RuleWords.givesRule(text));
    }

    /** The lead-in for a list. Of a long text, the first and last sentence are kept, and any prohibition between them. */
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
                .filter(index -> index == 0 || index == sentences.size() - 1 || RuleWords.bans(sentences.get(index)))
                .mapToObj(sentences::get)
                .collect(Collectors.joining(" "));
        return kept.length() <= 3 * SectionLabel.MAX_CHARS
                ? kept
                : kept.substring(0, kept.offsetByCodePoints(0, SectionLabel.MAX_CHARS)) + "…";
    }

    /** Reads lists, tables and code, which all have the same introduction. */
    private void introduced(int from, int end, NoteContext context) {
        for (int at = from; at < end; at++) {
            Node block = blocks.get(at);
            if (block instanceof TableBlock) {
                rows(block, context);
                continue;
            }
            at = lastCode(at, end);
            if (block instanceof ListBlock) {
                entries(block, blocks.get(at), context, List.of());
            } else {
                String code = markdown.source(block, blocks.get(at));
                note(markdown.line(block), context, code, false, List.of(code));
            }
        }
    }

    /**
     * @param last the list, or the code after it, which belongs to its last entry
     * @param parent the outermost entry that holds the list, if any
     */
    private void entries(Node list, Node last, NoteContext outer, List<String> parent) {
        List<Node> items = MarkdownDocument.children(list);
        List<String> texts =
                items.stream().map(item -> markdown.entry(item, item)).toList();
        if (list instanceof OrderedList && areSteps(texts, outer)) {
            note(markdown.line(list), outer, markdown.source(list, last), true, parent.isEmpty() ? texts : parent);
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
                if (!skipped(item, text)) {
                    note(markdown.line(item), context, markdown.entry(item, end), false, within);
                }
            }
        }
    }

    /** Steps make sense only together. Numbered rules each stand alone. */
    private static boolean areSteps(List<String> entries, NoteContext context) {
        return entries.size() > 1
                && entries.stream().mapToInt(String::length).sum() <= MAX_STEPS_CHARS
                && !context.listsRules()
                && 2 * entries.stream().filter(RuleWords::binds).count() < entries.size();
    }

    private static boolean namesGroup(Node paragraph, String text) {
        return SectionLabel.of(text) != null
                && (SectionLabel.endsInColon(text)
                        || MarkdownDocument.plain(paragraph).length() <= MAX_GROUP_NAME_CHARS);
    }

    /** "- Never:", with what it forbids in the entries below it instead of inside it. */
    private static boolean headsSiblings(Node item, String text) {
        return !text.contains("\n")
                && namesGroup(item, text)
                && (SectionLabel.endsInColon(text)
                        || (SectionLabel.of(text) == SectionLabel.EMPHASISED && !text.contains(" ")));
    }

    /** Each cell is named by its column, as one column may say "Do" and the next "Don't". */
    private void rows(Node table, NoteContext context) {
        List<Node> rows = MarkdownDocument.children(table).stream()
                .flatMap(part -> MarkdownDocument.children(part).stream())
                .toList();
        List<String> columns = MarkdownDocument.children(rows.get(0)).stream()
                .map(markdown::cell)
                .toList();
        String whole = markdown.source(table);
        List<String> within = whole.length() <= AdmissionRules.DEFAULT.maxLength() ? List.of(whole) : List.of();
        if (rows.size() == 1 || markdown.source(rows.get(0)).length() > 3 * SectionLabel.MAX_CHARS) {
            note(markdown.line(table), context, whole, false, within);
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
            // The parser drops the cells that a row has too many, as when its code holds a "|".
            boolean cut = letters(String.join("", cells)) < letters(typed);
            if (cut || !named.isEmpty()) {
                note(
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

    /**
     * A note's refs also name its paragraphs, entries or table under the bare headings, with and without title and lead-in. So
     * a stored memory of those words is recognised, and an erased one stays out.
     */
    private void note(int line, NoteContext context, String text, boolean steps, List<String> sources) {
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

    private void skip(int line, String code, String reason) {
        skips.add(new SkippedItem(line, "memory", code, reason));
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

    private static boolean isIntroduced(@Nullable Node block) {
        return isCode(block) || block instanceof ListBlock || block instanceof TableBlock;
    }

    private static boolean isProse(@Nullable Node block) {
        return block != null && !isIntroduced(block) && !(block instanceof Heading || block instanceof ThematicBreak);
    }
}
