package dev.cairn.gateway.console;

import java.util.List;
import java.util.Map;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;

/** Renders stored Markdown. HTML in it stays text, links are web or mail links, and an image is only a link. */
final class Markdown {
    /** A page's own headings take the first two levels. */
    private static final int HEADINGS_BELOW = 2;

    private static final int LAST_HEADING = 6;

    private static final Parser PARSER = Parser.builder().build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
            .softbreak("<br>")
            .attributeProviderFactory(context -> Markdown::isolate)
            .build();

    private Markdown() {}

    static String html(String text) {
        try {
            Node document = PARSER.parse(text);
            document.accept(new Taming());
            return RENDERER.render(document);
        } catch (StackOverflowError nestedTooDeeply) {
            Paragraph plain = new Paragraph();
            plain.appendChild(new Text(text));
            return RENDERER.render(plain);
        }
    }

    private static void isolate(Node node, String tag, Map<String, String> attributes) {
        if (node instanceof Link) {
            attributes.put("rel", "nofollow noreferrer");
        }
    }

    private static final class Taming extends AbstractVisitor {
        @Override
        public void visit(Image image) {
            visitChildren(image);
            Link link = new Link(image.getDestination(), image.getTitle());
            if (image.getFirstChild() == null) {
                link.appendChild(new Text(image.getDestination()));
            }
            while (image.getFirstChild() != null) {
                link.appendChild(image.getFirstChild());
            }
            image.insertBefore(link);
            image.unlink();
        }

        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.min(LAST_HEADING, heading.getLevel() + HEADINGS_BELOW));
            visitChildren(heading);
        }
    }
}
