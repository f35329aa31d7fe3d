package dev.cairn.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Formats the server's JSON lists as text in aligned columns. */
public final class TextTable {
    private static final int EXCERPT_CHARS = 100;

    private TextTable() {}

    public static String of(JsonNode page, String whenEmpty, Function<JsonNode, List<String>> cells) {
        List<List<String>> rows = page.path("items").valueStream().map(cells).toList();
        return rows.isEmpty()
                ? whenEmpty
                : rows.stream().map(row -> line(row, rows)).collect(Collectors.joining("\n"));
    }

    /** Returns the date part of a time field, or an empty string if the field is absent. */
    public static String day(JsonNode item, String field) {
        return item.path(field).asText().replaceFirst("T.*", "");
    }

    /** Returns a time field without its fraction of a second. */
    public static String time(JsonNode item, String field) {
        return item.path(field).asText().replaceFirst("\\.\\d+", "");
    }

    /** Joins the texts of a JSON array. */
    public static String joined(JsonNode array, String separator) {
        return array.valueStream().map(JsonNode::asText).collect(Collectors.joining(separator));
    }

    /** Puts a text on one line, and shortens it to fit a table's last column. */
    public static String excerpt(String text) {
        String line = text.strip().replaceAll("\\s+", " ");
        return line.codePointCount(0, line.length()) <= EXCERPT_CHARS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, EXCERPT_CHARS - 1)) + "…";
    }

    private static String line(List<String> row, List<List<String>> rows) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < row.size(); column++) {
            int at = column;
            int width = rows.stream()
                    .mapToInt(other -> other.get(at).length())
                    .max()
                    .orElseThrow();
            line.append(row.get(at)).append(" ".repeat(width - row.get(at).length() + 2));
        }
        return line.toString().stripTrailing();
    }
}
