package dev.cairn.search.block;

import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.text.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes the XML-like blocks of text that agents are given. Everything except tag names is escaped, so that content
 * cannot close a tag.
 */
public final class Markup {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    private final StringBuilder out = new StringBuilder();
    private final ZoneId zone;

    /** Starts a block whose dates are written in the reader's time zone. */
    public Markup(ZoneId zone) {
        this.zone = zone;
    }

    /** Starts a block that has no dates, or that is only measured. */
    public Markup() {
        this(ZoneOffset.UTC);
    }

    public static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Starts a tag; its attributes follow, then {@link #children} or {@link #text}. */
    public Markup tag(String name) {
        out.append('<').append(name);
        return this;
    }

    /** Adds an attribute, unless the value is null. An instant is written as its date. */
    public Markup attribute(String name, @Nullable Object value) {
        if (value != null) {
            String text = (value instanceof Instant time ? LocalDate.ofInstant(time, zone) : value).toString();
            out.append(' ').append(name).append("=\"");
            out.append(escape(text).replace("\"", "&quot;").replace('\n', ' ').replace('\r', ' '));
            out.append('"');
        }
        return this;
    }

    /** Adds an attribute with the day on which a memory starts or stops being valid. */
    public Markup validity(String name, @Nullable Instant time) {
        return attribute(name, time == null ? null : Times.validityDate(time, zone));
    }

    /** Adds the space and the author as attributes. Adds nothing for the reader's personal space, to save tokens. */
    public Markup byline(SpaceAndAuthor byline) {
        return byline.isPersonal() ? this : attribute("space", byline.space()).attribute("author", byline.author());
    }

    public Markup children() {
        out.append(">\n");
        return this;
    }

    /** Writes the content of the tag just started, and closes the tag. */
    public Markup text(String text, String name) {
        out.append('>').append(escape(text));
        return end(name);
    }

    /** Ends a tag that has no content. */
    public Markup empty() {
        out.append("/>\n");
        return this;
    }

    /** Writes a line such as {@code user> Hello}. The words cannot forge such a label, since {@code >} is escaped. */
    public Markup said(String label, String words) {
        out.append(LINE_BREAK.matcher(escape(label)).replaceAll(" ")).append("> ");
        return line(words);
    }

    public Markup line(String text) {
        out.append(escape(text)).append('\n');
        return this;
    }

    public Markup end(String name) {
        out.append("</").append(name).append(">\n");
        return this;
    }

    public int length() {
        return out.length();
    }

    @Override
    public String toString() {
        return out.toString().stripTrailing();
    }
}
