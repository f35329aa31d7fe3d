package dev.cairn.cli.json;

import dev.cairn.core.error.CairnException;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object with its own small parser and writer, for hooks, which cannot spare the time that Jackson takes to
 * load. Numbers and booleans are parsed as strings.
 */
public final class LightJson {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** Parses a JSON object. Invalid bytes are replaced, so that one in a prompt does not lose the whole event. */
    public static LightJson read(byte[] bytes) {
        try {
            return read(TextDecoder.text(bytes, CodingErrorAction.REPLACE));
        } catch (IOException e) {
            throw CairnException.invalid("invalid_json", "Expected one JSON object, but " + TextDecoder.cause(e));
        }
    }

    public static LightJson read(String text) {
        Parser parser = new Parser(text);
        if (parser.value(0) instanceof LightJson object && parser.isAtEnd()) {
            return object;
        }
        throw malformed();
    }

    /** Sets a field to a string, boolean, number, object or list of these. A null value is skipped. */
    public LightJson with(String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, value);
        }
        return this;
    }

    /** Returns a field's text, or null if the field is absent, empty, an object or a list. */
    public @Nullable String text(String name) {
        return fields.get(name) instanceof String text && !text.isEmpty() ? text : null;
    }

    /** Returns a nested object, or an empty one if the field is absent or not an object. */
    public LightJson object(String name) {
        return fields.get(name) instanceof LightJson object ? object : new LightJson();
    }

    /** Returns the objects in a list field, and skips its other items. */
    public List<LightJson> objects(String name) {
        List<LightJson> objects = new ArrayList<>();
        for (Object item : fields.get(name) instanceof List<?> list ? list : List.of()) {
            if (item instanceof LightJson object) {
                objects.add(object);
            }
        }
        return objects;
    }

    public boolean isTrue(String name) {
        return "true".equals(text(name));
    }

    /**
     * Returns a field's strings: the one that it holds, or all those in its list. Where an object stands in place of a
     * string, the object's {@code text} field is used.
     */
    public List<String> texts(String name) {
        Object value = fields.getOrDefault(name, List.of());
        List<String> texts = new ArrayList<>();
        for (Object item : value instanceof List<?> list ? list : List.of(value)) {
            if ((item instanceof LightJson part ? part.text("text") : item) instanceof String text) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** Writes the JSON in ASCII, which survives whatever encoding a host's shell assumes. */
    @Override
    public String toString() {
        StringBuilder out = new StringBuilder("{");
        for (Map.Entry<String, Object> field : fields.entrySet()) {
            quote(field.getKey(), out.append(out.length() > 1 ? "," : ""));
            out.append(':');
            write(field.getValue(), out);
        }
        return out.append('}').toString();
    }

    private static void write(@Nullable Object value, StringBuilder out) {
        if (value instanceof String text) {
            quote(text, out);
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (int at = 0; at < list.size(); at++) {
                write(list.get(at), out.append(at > 0 ? "," : ""));
            }
            out.append(']');
        } else {
            out.append(value);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '"' || next == '\\') {
                out.append('\\').append(next);
            } else if (next == '\n') {
                out.append("\\n");
            } else if (next < ' ' || next > '~') {
                out.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
            } else {
                out.append(next);
            }
        }
        out.append('"');
    }

    private static CairnException malformed() {
        return CairnException.invalid("invalid_json", "Expected one JSON object.");
    }

    private static final class Parser {
        private static final int MAX_DEPTH = 64;
        private static final String SPACE = " \t\r\n\uFEFF";
        private static final String ESCAPES = "\"\\/bfnrt";
        private static final String ESCAPED = "\"\\/\b\f\n\r\t";

        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        boolean isAtEnd() {
            while (at < text.length() && SPACE.indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            return at == text.length();
        }

        @Nullable
        Object value(int depth) {
            if (depth > MAX_DEPTH) {
                throw malformed();
            }
            if (takes('{')) {
                LightJson object = new LightJson();
                for (boolean more = !takes('}'); more; more = continues('}')) {
                    expect('"');
                    String name = string();
                    expect(':');
                    object.with(name, value(depth + 1));
                }
                return object;
            }
            if (takes('[')) {
                List<@Nullable Object> list = new ArrayList<>();
                for (boolean more = !takes(']'); more; more = continues(']')) {
                    list.add(value(depth + 1));
                }
                return list;
            }
            return takes('"') ? string() : word();
        }

        private @Nullable String word() {
            int start = at;
            while (at < text.length()
                    && (Character.isLetterOrDigit(text.charAt(at)) || "+-.".indexOf(text.charAt(at)) >= 0)) {
                at++;
            }
            if (at == start) {
                throw malformed();
            }
            String word = text.substring(start, at);
            return word.equals("null") ? null : word;
        }

        private String string() {
            StringBuilder value = new StringBuilder();
            for (char next = next(); next != '"'; next = next()) {
                value.append(next == '\\' ? escaped() : next);
            }
            return value.toString();
        }

        private char escaped() {
            char kind = next();
            if (ESCAPES.indexOf(kind) >= 0) {
                return ESCAPED.charAt(ESCAPES.indexOf(kind));
            }
            int code = 0;
            for (int count = 0; count < 4; count++) {
                int digit = Character.digit(next(), 16);
                if (kind != 'u' || digit < 0) {
                    throw malformed();
                }
                code = code << 4 | digit;
            }
            return (char) code;
        }

        private boolean continues(char end) {
            if (takes(',')) {
                return true;
            }
            expect(end);
            return false;
        }

        private void expect(char wanted) {
            if (!takes(wanted)) {
                throw malformed();
            }
        }

        private boolean takes(char wanted) {
            boolean found = !isAtEnd() && text.charAt(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }

        private char next() {
            if (at == text.length()) {
                throw malformed();
            }
            return text.charAt(at++);
        }
    }
}
