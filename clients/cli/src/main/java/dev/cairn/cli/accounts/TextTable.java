package dev.cairn.cli.accounts;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays a list out in columns. */
final class TextTable {
    private TextTable() {}

    static String of(JsonNode page, String whenEmpty, Function<JsonNode, List<String>> cells) {
        List<List<String>> rows = page.path("items").valueStream().map(cells).toList();
        return rows.isEmpty()
                ? whenEmpty
                : rows.stream().map(row -> line(row, rows)).collect(Collectors.joining("\n"));
    }

    /** The date in a time field, or nothing. */
    static String day(JsonNode item, String field) {
        return item.path(field).asText().replaceFirst("T.*", "");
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
