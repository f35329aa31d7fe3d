package dev.cairn.gateway.console.frame;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.requests.Fields;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The named values of a path, a query or a posted form. A blank value counts as absent. */
public final class Form {
    static final Form EMPTY = new Form(Map.of());

    private static final int MAX_VALUES = 1000;

    private final Map<String, List<String>> values;

    private Form(Map<String, List<String>> values) {
        this.values = values;
    }

    static Form parse(@Nullable String encoded) {
        if (encoded == null) {
            return EMPTY;
        }
        try {
            if (!encoded.contains("%00") && encoded.indexOf(0) < 0) {
                return new Form(
                        new QueryStringDecoder(encoded, StandardCharsets.UTF_8, false, MAX_VALUES, true).parameters());
            }
            throw malformed();
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    /** Makes a text safe as one path segment or query value. */
    public static String escape(Object text) {
        return URLEncoder.encode(text.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }

    public @Nullable String text(String name) {
        return all(name).stream().findFirst().orElse(null);
    }

    public String required(String name) {
        return Fields.required(name, text(name));
    }

    /** A browser sends each line break as CR LF, which would make unchanged text differ from what is stored. */
    public List<String> all(String name) {
        return values.getOrDefault(name, List.of()).stream()
                .filter(value -> !value.isBlank())
                .map(value -> value.replace("\r\n", "\n"))
                .toList();
    }

    public boolean has(String name) {
        return text(name) != null;
    }

    /** A field that lists words, divided by commas or line breaks. */
    public List<String> list(String name) {
        List<String> words = all(name).stream()
                .flatMap(value -> value.replaceAll("[,，]", "\n").lines())
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .limit(MAX_VALUES + 1)
                .toList();
        if (words.size() > MAX_VALUES) {
            throw CairnException.tooLarge("too_many_elements", name + " may have at most " + MAX_VALUES + " entries.");
        }
        return words;
    }

    public @Nullable Integer number(String name) {
        String text = text(name);
        if (text != null && !text.strip().matches("\\d{1,9}")) {
            throw CairnException.invalid("invalid_field", name + " must be a whole number.");
        }
        return text == null ? null : Integer.valueOf(text.strip());
    }

    public <E extends Enum<E> & Labelled> @Nullable E choice(String name, Class<E> type) {
        String text = text(name);
        return text == null ? null : Labelled.parse(type, name, text);
    }

    /** These values, with the other form's in place of those of the same name. */
    Form and(Form other) {
        Map<String, List<String>> both = new LinkedHashMap<>(values);
        both.putAll(other.values);
        return new Form(both);
    }

    Form with(String name, @Nullable Object value) {
        return and(new Form(Map.of(name, value == null ? List.of() : List.of(value.toString()))));
    }

    /** The path with these values as its query. */
    String behind(String path) {
        String query = values.keySet().stream()
                .flatMap(name -> all(name).stream().map(value -> escape(name) + "=" + escape(value)))
                .collect(Collectors.joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }

    private static CairnException malformed() {
        return CairnException.invalid("invalid_url", "The address or form holds a NUL or a broken percent escape.");
    }
}
