package dev.cairn.gateway.console;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.Renderer;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/**
 * Renders stored Markdown safely: HTML in it is escaped, only web and mail links work, and an image becomes a link.
 * Much stored text was never meant as Markdown, so underscores and asterisks in paths, globs and names such as
 * {@code __init__} are shown as typed.
 */
public final class Markdown {
    /** Stored headings are moved down this many levels, because the page itself uses h1 and h2. */
    private static final int HEADINGS_BELOW = 2;

    private static final int LAST_HEADING = 6;

    /** This noncharacter replaces each backslash during parsing, because the parser drops one before punctuation. */
    private static final char BACKSLASH = '\uFDD0';

    private static final Parser BLOCKS = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .enabledBlockTypes(Set.of(
                    Heading.class,
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class,
                    BlockQuote.class,
                    ListBlock.class,
                    ThematicBreak.class))
            .build();
    private static final Parser ONE_LINE =
            Parser.builder().enabledBlockTypes(Set.of()).build();
    private static final Renderer HTML = htmlRenderer().build();
    private static final Renderer INLINE_HTML =
            htmlRenderer().omitSingleParagraphP(true).build();
    private static final Renderer PLAIN = TextContentRenderer.builder().build();

    private Markdown() {}

    static String html(String text) {
        return render(text, BLOCKS, HTML, true);
    }

    /** Renders the text without links, for use inside a link. */
    public static String linkless(String text) {
        return render(text, BLOCKS, HTML, false);
    }

    /** Renders text that is not Markdown, such as a tool's output, as a preformatted block. */
    public static String verbatim(String text) {
        return "<pre>" + HTML.render(new Text(text)) + "</pre>";
    }

    /** Renders one line with only emphasis and code, for use inside a link or a heading. */
    static String inline(String text) {
        return render(oneLine(text), ONE_LINE, INLINE_HTML, false);
    }

    /** Returns the text on one line, without Markdown syntax. The result is not HTML-escaped. */
    public static String plain(String text) {
        return render(oneLine(text), ONE_LINE, PLAIN, false);
    }

    private static String oneLine(String text) {
        return text.replaceAll("(?m)^(#{1,6} |```\\w+$)", "")
                .replaceAll("(?m)^(```|\\|[-:| ]+)$", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static String render(String text, Parser parser, Renderer renderer, boolean withLinks) {
        try {
            Node document = parser.parse(text.replace('\\', BACKSLASH));
            document.accept(new Sanitizer(withLinks, renderer != PLAIN));
            return renderer.render(document).replace(BACKSLASH, '\\');
        } catch (StackOverflowError nestedTooDeeply) {
            return renderer.render(new Text(text));
        }
    }

    private static HtmlRenderer.Builder htmlRenderer() {
        return HtmlRenderer.builder()
                .extensions(List.of(TablesExtension.create()))
                .escapeHtml(true)
                .sanitizeUrls(true)
                .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
                .softbreak("<br>")
                .attributeProviderFactory(context -> Markdown::isolate);
    }

    private static void isolate(Node node, String tag, Map<String, String> attributes) {
        if (node instanceof Link) {
            attributes.put("rel", "nofollow noreferrer");
        }
    }

    private static final class Sanitizer extends AbstractVisitor {
        private final boolean withLinks;
        private final boolean asHtml;

        Sanitizer(boolean withLinks, boolean asHtml) {
            this.withLinks = withLinks;
            this.asHtml = asHtml;
        }

        @Override
        public void visit(Image image) {
            Link link = new Link(image.getDestination(), image.getTitle());
            if (image.getFirstChild() == null) {
                link.appendChild(new Text(image.getDestination()));
            }
            while (image.getFirstChild() != null) {
                link.appendChild(image.getFirstChild());
            }
            image.insertBefore(link);
            image.unlink();
            visit(link);
        }

        @Override
        public void visit(Link link) {
            visitChildren(link);
            if (!withLinks) {
                unwrap(link, "");
            }
        }

        /** Keeps a line such as {@code [error]: timeout}, which Markdown would hide as a link definition. */
        @Override
        public void visit(LinkReferenceDefinition definition) {
            Paragraph line = new Paragraph();
            line.appendChild(new Text("[" + definition.getLabel() + "]: " + definition.getDestination()
                    + (definition.getTitle() == null ? "" : " " + definition.getTitle())));
            definition.insertBefore(line);
            definition.unlink();
        }

        @Override
        public void visit(Code code) {
            if (!asHtml) {
                code.insertBefore(new Text(code.getLiteral()));
                code.unlink();
            }
        }

        @Override
        public void visit(Emphasis emphasis) {
            keepIfLiteral(emphasis, emphasis.getOpeningDelimiter());
        }

        @Override
        public void visit(StrongEmphasis emphasis) {
            keepIfLiteral(emphasis, emphasis.getOpeningDelimiter());
        }

        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.min(LAST_HEADING, heading.getLevel() + HEADINGS_BELOW));
            visitChildren(heading);
        }

        private void keepIfLiteral(Node emphasis, String marks) {
            visitChildren(emphasis);
            if (marks.startsWith("_")
                    || (emphasis.getPrevious() instanceof Text before
                            && before.getLiteral().matches("(?s).*[\\w/.]"))) {
                unwrap(emphasis, marks);
            }
        }

        private static void unwrap(Node node, String marks) {
            node.insertBefore(new Text(marks));
            while (node.getFirstChild() != null) {
                node.insertBefore(node.getFirstChild());
            }
            node.insertBefore(new Text(marks));
            node.unlink();
        }
    }
}
