package dev.cairn.cli.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.cairn.core.error.CairnException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits a user's TOML file a whole table at a time, so that the rest stays as it was written. */
public final class TomlFileEditor {
    private static final TomlMapper TOML = new TomlMapper();
    private static final Pattern POSSIBLE_HEADER = Pattern.compile("(?m)^[ \\t]*\\[");

    private final String text;
    private final JsonNode tree;

    private TomlFileEditor(String text, JsonNode tree) {
        this.text = text;
        this.tree = tree;
    }

    public static TomlFileEditor of(String text) {
        try {
            return new TomlFileEditor(text, TOML.readTree(text));
        } catch (JsonProcessingException e) {
            throw ConfigFile.malformed("TOML", e);
        }
    }

    public String text() {
        return text;
    }

    public JsonNode tree() {
        return tree;
    }

    /** Adds a table at the end. Its values are strings, numbers and arrays of them, which TOML writes as JSON does. */
    public TomlFileEditor with(String header, JsonNode values) {
        StringBuilder more = new StringBuilder(text);
        more.append(text.isEmpty() ? "" : text.endsWith("\n") ? "\n" : "\n\n");
        more.append(header).append('\n');
        values.properties().forEach(value -> more.append(value.getKey() + " = " + value.getValue() + "\n"));
        JsonNode changed = parsed(more.toString());
        if (changed.isMissingNode()) {
            throw CairnException.invalid(
                    "unreadable_config", "it has an inline value in place of " + header + "; write that as a table");
        }
        return new TomlFileEditor(more.toString(), changed);
    }

    /**
     * Removes each table that the predicate accepts. The predicate is given one table at a time, parsed as a document
     * of its own. Comments at the end of a removed table are kept, since they describe the next table.
     */
    public TomlFileEditor without(Predicate<JsonNode> unwanted) {
        List<String> sections = sections();
        StringBuilder kept = new StringBuilder(sections.get(0));
        for (String section : sections.subList(1, sections.size())) {
            if (unwanted.test(parsed(section))) {
                if (kept.toString().endsWith("\n\n")) {
                    kept.setLength(kept.length() - 1);
                }
                kept.append(closingComments(section));
            } else {
                kept.append(section);
            }
        }
        return of(kept.toString());
    }

    /**
     * Removes {@code name = []}. A host writes that for an empty list, and TOML then forbids adding tables to the list.
     */
    public TomlFileEditor withoutEmptyArray(String name) {
        String top = sections().get(0);
        return of(top.replaceFirst("(?m)^" + Pattern.quote(name) + " *= *\\[ *] *(\n|\\z)", "")
                + text.substring(top.length()));
    }

    /**
     * Splits the text into the part before the first table, and then each table. A line that starts with a bracket is a
     * header only if the text before it parses, since it may be inside a multi-line value.
     */
    private List<String> sections() {
        List<String> sections = new ArrayList<>();
        int start = 0;
        Matcher header = POSSIBLE_HEADER.matcher(text);
        while (header.find()) {
            String section = text.substring(start, header.start());
            if (section.isBlank() || !parsed(section).isMissingNode()) {
                sections.add(section);
                start = header.start();
            }
        }
        sections.add(text.substring(start));
        return sections;
    }

    private static String closingComments(String section) {
        List<String> lines = List.of(section.split("(?<=\n)"));
        int first = lines.size();
        while (lines.get(first - 1).isBlank() || lines.get(first - 1).strip().startsWith("#")) {
            first--;
        }
        return String.join("", lines.subList(first, lines.size()));
    }

    private static JsonNode parsed(String text) {
        try {
            return TOML.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }
}
