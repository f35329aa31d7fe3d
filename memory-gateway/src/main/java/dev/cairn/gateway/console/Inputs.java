package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.requests.Fields;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a person typed into a form or an address. A refusal names the field. */
public final class Inputs {
    private static final int MAX_VALUES = 1000;
    private static final Pattern MALFORMED = Pattern.compile("\\x00|%(00|(?!\\p{XDigit}{2}))");

    private Inputs() {}

    /**
     * Parses a form or a query, dropping blank values. CR LF becomes LF, so that unedited text equals what is stored.
     */
    static MultiMap parse(String encoded) {
        requireWellFormed(encoded);
        MultiMap fields = MultiMap.caseInsensitiveMultiMap();
        new QueryStringDecoder(encoded, StandardCharsets.UTF_8, false, MAX_VALUES, true)
                .parameters()
                .forEach((name, values) -> values.stream()
                        .filter(value -> !value.isBlank())
                        .forEach(value -> fields.add(name, value.replace("\r\n", "\n"))));
        return fields;
    }

    static void requireWellFormed(String encoded) {
        if (MALFORMED.matcher(encoded).find()) {
            throw CairnException.invalid("invalid_url", "The address or form holds a NUL or a broken percent escape.");
        }
    }

    /** Makes a text safe as one path segment or query value. */
    public static String escape(Object text) {
        return URLEncoder.encode(text.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** A field that lists words, divided by commas or line breaks. */
    public static List<String> words(String field, @Nullable String text) {
        List<String> words = Stream.ofNullable(text)
                .flatMap(value -> value.replaceAll("[,，]", "\n").lines())
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .limit(MAX_VALUES + 1)
                .toList();
        if (words.size() > MAX_VALUES) {
            throw CairnException.tooLarge("too_many_elements", field + " may have at most " + MAX_VALUES + " entries.");
        }
        return words;
    }

    public static @Nullable Integer number(String field, @Nullable String text) {
        return text == null ? null : requiredNumber(field, text);
    }

    public static int requiredNumber(String field, @Nullable String text) {
        String digits = Fields.required(field, text).strip();
        if (!digits.matches("\\d{1,9}")) {
            throw CairnException.invalid("invalid_field", field + " must be a whole number.");
        }
        return Integer.parseInt(digits);
    }

    public static <E extends Enum<E> & Labelled> @Nullable E choice(
            Class<E> type, String field, @Nullable String text) {
        return text == null ? null : Labelled.parse(type, field, text);
    }
}
