package dev.cairn.gateway.console;

import dev.cairn.core.text.BundledFiles;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.Times;
import dev.cairn.gateway.console.WordDiff.TextPiece;
import io.quarkus.arc.Arc;
import io.quarkus.qute.RawString;
import io.quarkus.qute.TemplateExtension;
import io.quarkus.qute.i18n.Localized;
import io.quarkus.qute.i18n.MessageBundles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Helper functions that templates call as {@code {ui:name(arguments)}}. */
@TemplateExtension(namespace = "ui")
final class TemplateFunctions {
    private static final int RECENT_DAYS = 14;
    private static final int NARROWEST_TITLE = 12;
    private static final int TITLE_CHARS = 90;
    private static final int INLINE_CHARS = 1000;
    private static final Pattern BLOCK_START = Pattern.compile("\\s|[-*+] |\\d+[.)] |[|>{\\[]|```|~~~");
    private static final DateTimeFormatter EXACT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT);
    private static final Map<String, String> ASSETS = new ConcurrentHashMap<>();

    private TemplateFunctions() {}

    /** Looks up a fixed text. Templates call this as {@code {t:key}}. */
    @TemplateExtension(namespace = "t", matchName = TemplateExtension.ANY)
    static String text(String key) {
        return Texts.find(page().language(), key).orElseThrow();
    }

    /**
     * Looks up the fixed text whose key is the group, an underscore and the value. If there is none, it returns the
     * value with spaces for underscores.
     */
    static String label(String group, @Nullable Object value) {
        return Texts.find(page().language(), group + "_" + plain(value))
                .orElse(plain(value).replace('_', ' '));
    }

    static String refusal(String code, String detail) {
        return Texts.find(page().language(), "error_" + code)
                .orElseGet(() -> MessageTranslator.in(page().language(), detail));
    }

    /** Explains why a memory waits for review. An unknown code, as from an import, falls back to the stored reason. */
    static String reason(String code, String stored) {
        return Texts.find(page().language(), "review_why_" + code)
                .orElseGet(() -> MessageTranslator.in(page().language(), stored));
    }

    /** Returns the value that the request sent for a field, or an empty string. */
    static String param(String name) {
        return plain(page().value(name));
    }

    static String localTime(String name) {
        return ConsoleRequest.localTime(page().value(name))
                .map(Object::toString)
                .orElse("");
    }

    static String escape(@Nullable Object value) {
        return UrlEncoding.escape(plain(value));
    }

    /** Returns a static file's address. It includes a hash of the content, so that an upgrade gets past browsers' caches. */
    static String asset(String name) {
        return ASSETS.computeIfAbsent(
                "/assets/" + name,
                path -> path + "?v="
                        + Integer.toHexString(BundledFiles.text(TemplateFunctions.class, "/META-INF/resources" + path)
                                .hashCode()));
    }

    static String number(@Nullable Object value) {
        return value instanceof Number number ? String.format(Locale.ROOT, "%,d", number.longValue()) : text("unknown");
    }

    static String decimal(@Nullable Object value) {
        return value instanceof Number number
                ? String.format(Locale.ROOT, "%.2f", number.doubleValue())
                : text("unknown");
    }

    static String day(@Nullable Instant time) {
        return time == null ? "" : Times.validityDate(time, page().zone()).toString();
    }

    static RawString when(@Nullable Instant time) {
        if (time == null) {
            return new RawString(text("unknown"));
        }
        ZonedDateTime local = time.truncatedTo(ChronoUnit.SECONDS).atZone(page().zone());
        Duration age = Duration.between(time, Instant.now());
        boolean recent = age.toMinutes() >= 0 && age.toDays() <= RECENT_DAYS;
        return new RawString("<time datetime=\"%s\" title=\"%s\">%s</time>"
                .formatted(local.toInstant(), EXACT.format(local), recent ? ago(age) : local.toLocalDate()));
    }

    static RawString markdown(String text) {
        return new RawString(Markdown.html(text));
    }

    static RawString inline(String text) {
        return new RawString(Markdown.inline(Sentences.shorten(text, INLINE_CHARS)));
    }

    /** Makes a short title from the start of a text, without Markdown syntax. */
    static String title(String text) {
        String line = text.strip()
                .lines()
                .findFirst()
                .filter(first -> Sentences.width(first) >= NARROWEST_TITLE)
                .orElse(text);
        return Sentences.shorten(Markdown.plain(Sentences.shorten(line, INLINE_CHARS)), TITLE_CHARS);
    }

    /**
     * Returns the first line if it can serve as a heading, or else an empty string. It cannot if it is long, holds a
     * link, or begins a list, table or code block.
     */
    static String heading(String text) {
        String first = text.lines().findFirst().orElse("");
        boolean fits = Sentences.width(first) <= 2 * TITLE_CHARS && !first.contains("](");
        return fits && (first.equals(text) || !BLOCK_START.matcher(first).lookingAt()) ? first : "";
    }

    static String belowHeading(String text) {
        return text.substring(heading(text).length());
    }

    static List<TextPiece> before(String before, String after) {
        return WordDiff.side(before, after, TextPiece.Look.REMOVED);
    }

    static List<TextPiece> after(String before, String after) {
        return WordDiff.side(before, after, TextPiece.Look.ADDED);
    }

    static List<TextPiece> diff(@Nullable Object before, @Nullable Object after) {
        return WordDiff.between(plain(before), plain(after));
    }

    static String plain(@Nullable Object value) {
        return value instanceof Labelled labelled ? labelled.label() : Objects.toString(value, "");
    }

    private static String ago(Duration age) {
        Messages messages = MessageBundles.get(
                Messages.class, Localized.Literal.of(page().language().label()));
        if (age.toDays() > 0) {
            return messages.agoDays(age.toDays());
        }
        if (age.toHours() > 0) {
            return messages.agoHours(age.toHours());
        }
        return age.toMinutes() > 0 ? messages.agoMinutes(age.toMinutes()) : text("ago_now");
    }

    private static ConsoleRequest page() {
        return Arc.container().instance(ConsoleRequest.class).get();
    }
}
