package dev.cairn.cli.config;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.cairn.core.error.CairnException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Edits a user's JSON file, which may have comments and trailing commas. A change leaves every other character alone.
 */
public final class JsonFileEditor {
    private static final String DEFAULT_INDENT = "  ";
    private static final ObjectMapper WRITER = new ObjectMapper();

    private final String text;
    private final JsonSpan root;
    private final JsonNode tree;

    private JsonFileEditor(String text) {
        this.text = text;
        tree = JsonSpan.tree(text);
        root = JsonSpan.outline(text);
    }

    /** Parses a file's text, which must hold a JSON object. A text with no value in it is read as an empty object. */
    public static JsonFileEditor of(String text) {
        JsonNode tree = JsonSpan.tree(text);
        if (tree.isMissingNode()) {
            return new JsonFileEditor((text.isBlank() ? "" : text.stripTrailing() + "\n") + "{}\n");
        }
        if (!tree.isObject()) {
            throw CairnException.invalid("unreadable_config", "it does not hold a JSON object");
        }
        return new JsonFileEditor(text);
    }

    public String text() {
        return text;
    }

    public JsonNode at(JsonPointer place) {
        return tree.at(place);
    }

    /** Sets a property, and makes the objects that lead to it. */
    public JsonFileEditor put(JsonPointer place, JsonNode value) {
        if (at(place).equals(value)) {
            return this;
        }
        JsonSpan present = root.find(place);
        if (present != null) {
            String indent = indentAt(present.start());
            return splice(present.valueStart(), present.end(), written(value, indent));
        }
        JsonPointer parent = place.head();
        String name = place.last().getMatchingProperty();
        if (at(parent).isMissingNode() || at(parent).isNull()) {
            return put(parent, JsonNodeFactory.instance.objectNode().set(name, value));
        }
        require(at(parent).isObject(), parent, "an object");
        return insert(span(parent), JsonNodeFactory.instance.textNode(name) + ": ", value);
    }

    /** Appends a value to an array, and creates the array if it is missing. */
    public JsonFileEditor append(JsonPointer array, JsonNode value) {
        if (at(array).isMissingNode() || at(array).isNull()) {
            return put(array, JsonNodeFactory.instance.arrayNode().add(value));
        }
        require(at(array).isArray(), array, "an array");
        return insert(span(array), "", value);
    }

    /** Removes a value, and the objects and arrays that held nothing else. */
    public JsonFileEditor remove(JsonPointer place) {
        JsonSpan gone = root.find(place);
        if (gone == null) {
            return this;
        }
        JsonPointer outer = place.head();
        JsonSpan parent = span(outer);
        List<JsonSpan> members = parent.members();
        int comma = commaAfter(gone);
        StringBuilder rest = new StringBuilder(text);
        if (comma >= 0) {
            rest.deleteCharAt(comma);
        }
        rest.delete(startOfRemoval(rest, gone), gone.end());
        if (comma < 0 && members.size() > 1) {
            rest.deleteCharAt(commaAfter(members.get(members.size() - 2)));
        }
        int closer = parent.end() - 1 - (text.length() - rest.length());
        if (!rest.substring(parent.valueStart() + 1, closer).isBlank()) {
            return new JsonFileEditor(rest.toString());
        }
        return outer.matches()
                ? new JsonFileEditor(
                        rest.delete(parent.valueStart() + 1, closer).toString())
                : remove(outer);
    }

    /**
     * Returns where a member's removal starts. The whitespace before the member is removed too, unless that would pull
     * the following text into a line comment.
     */
    private static int startOfRemoval(StringBuilder rest, JsonSpan gone) {
        int start = gone.start();
        while (Character.isWhitespace(rest.charAt(start - 1))) {
            start--;
        }
        int lineEnd = lineEnd(rest, gone.end());
        boolean endsItsLine =
                lineEnd >= 0 && rest.substring(gone.end(), lineEnd).isBlank();
        return endsItsLine || lineEnd(rest.substring(start, gone.start()), 0) < 0 ? start : gone.start();
    }

    private JsonFileEditor insert(JsonSpan parent, String label, JsonNode value) {
        int closer = parent.end() - 1;
        int tail = text.substring(0, closer).stripTrailing().length();
        List<JsonSpan> members = parent.members();
        String outer = indentAt(parent.start());
        if (members.isEmpty()) {
            String indent = outer + step();
            return splice(tail, closer, "\n" + indent + label + written(value, indent) + "\n" + outer);
        }
        JsonSpan last = members.get(members.size() - 1);
        String indent = indentAt(last.start());
        String member = lineEnd(text.substring(tail, closer), 0) >= 0
                ? "\n" + indent + label + written(value, indent)
                : " " + label + value;
        return commaAfter(last) >= 0
                ? splice(tail, tail, member + ",")
                : splice(last.end(), tail, "," + text.substring(last.end(), tail) + member);
    }

    /** Returns the offset of the comma after a member, skipping comments, or -1 if there is none. */
    private int commaAfter(JsonSpan member) {
        int at = member.end();
        while (true) {
            if (text.startsWith("//", at)) {
                at = lineEnd(text, at);
            } else if (text.startsWith("/*", at)) {
                at = text.indexOf("*/", at + 2) + 2;
            } else if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                return text.charAt(at) == ',' ? at : -1;
            }
        }
    }

    /** Returns the offset of the next line end, or -1. A carriage return alone also ends a line comment. */
    private static int lineEnd(CharSequence text, int from) {
        return IntStream.range(from, text.length())
                .filter(at -> text.charAt(at) == '\n' || text.charAt(at) == '\r')
                .findFirst()
                .orElse(-1);
    }

    private String indentAt(int position) {
        String line = text.substring(text.lastIndexOf('\n', position) + 1, position);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private String step() {
        String used =
                root.members().isEmpty() ? "" : indentAt(root.members().get(0).start());
        return used.isEmpty() ? DEFAULT_INDENT : used;
    }

    private String written(JsonNode value, String indent) {
        DefaultIndenter lines = new DefaultIndenter(step(), "\n" + indent);
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(lines)
                .withArrayIndenter(lines);
        try {
            return WRITER.writer(printer).writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A tree can always be written", e);
        }
    }

    private JsonSpan span(JsonPointer place) {
        return Objects.requireNonNull(root.find(place));
    }

    private JsonFileEditor splice(int from, int to, String replacement) {
        return new JsonFileEditor(text.substring(0, from) + replacement + text.substring(to));
    }

    private static void require(boolean holds, JsonPointer place, String kind) {
        if (!holds) {
            throw CairnException.invalid("unreadable_config", place + " in it is not " + kind);
        }
    }
}
