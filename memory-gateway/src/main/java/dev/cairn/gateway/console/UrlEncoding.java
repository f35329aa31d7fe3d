package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.MultiMap;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Decodes and encodes URL-encoded forms and query strings. */
public final class UrlEncoding {
    private static final int MAX_VALUES = 1000;
    private static final Pattern MALFORMED = Pattern.compile("\\x00|%(00|(?!\\p{XDigit}{2}))");

    private UrlEncoding() {}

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
}
