package dev.cairn.evals.report;

import dev.cairn.core.text.Labelled;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Formats a report record as text, with flat records as rows of Markdown tables and other values as single lines. */
public final class ReportFormatter {
    /** A table shows at most this many rows. The JSON report has all of them. */
    private static final int MAX_ROWS = 40;

    private static final int MAX_TEXTS = 3;

    /** Marks a record that is shown in a single table cell, using its {@code toString}. */
    public interface Cell {}

    private ReportFormatter() {}

    static String format(Record report) {
        StringBuilder text = new StringBuilder();
        components(report).forEach((name, value) -> text.append(part(name, value)));
        return text.toString().replaceAll("\n{3,}", "\n\n").strip();
    }

    private static String part(String name, Object value) {
        if (value instanceof Map<?, ?> map && isFlat(map)) {
            return map.entrySet().stream()
                    .map(entry -> part(name + ", " + entry.getKey(), entry.getValue()))
                    .collect(Collectors.joining());
        }
        if (isFlat(value)) {
            return name + ": " + cell(value) + "\n";
        }
        List<Map<String, Object>> rows = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, row) -> rows.add(row(Map.of(name, key), (Record) row)));
            return "\n" + table(rows) + "\n";
        }
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        List<Record> records = items.stream().map(Record.class::cast).toList();
        if (!records.stream()
                .flatMap(item -> components(item).values().stream())
                .allMatch(ReportFormatter::isFlat)) {
            return records.stream()
                    .map(item -> "\n## " + name + "\n" + format(item) + "\n\n")
                    .collect(Collectors.joining());
        }
        records.forEach(item -> rows.add(row(Map.of(), item)));
        return "\n" + name + ":\n" + table(rows) + "\n";
    }

    private static boolean isFlat(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.values().stream().allMatch(ReportFormatter::isFlat);
        }
        if (value instanceof List<?> list) {
            return list.stream().allMatch(ReportFormatter::isFlat);
        }
        return !(value instanceof Record) || value instanceof Cell;
    }

    /** Converts a record to a table row. A component that is a map gets one column for each of its keys. */
    private static Map<String, Object> row(Map<String, ?> start, Record item) {
        Map<String, Object> row = new LinkedHashMap<>(start);
        components(item).forEach((name, value) -> {
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, cell) -> row.put(name + ": " + key, cell));
            } else {
                row.put(name, value);
            }
        });
        return row;
    }

    private static String table(List<Map<String, Object>> rows) {
        List<List<String>> columns = rows.stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .map(heading -> column(heading, rows))
                .toList();
        String lines = IntStream.range(0, columns.get(0).size())
                .mapToObj(line -> columns.stream()
                        .map(column -> column.get(line))
                        .collect(Collectors.joining(" | ", "| ", " |\n")))
                .collect(Collectors.joining());
        return rows.size() > MAX_ROWS
                ? lines + "and " + (rows.size() - MAX_ROWS) + " more, which --json lists\n"
                : lines;
    }

    /** Formats one column, with text aligned to the left and numbers to the right. */
    private static List<String> column(String heading, List<Map<String, Object>> rows) {
        List<String> cells = new ArrayList<>(List.of(heading));
        rows.stream().limit(MAX_ROWS).forEach(row -> cells.add(cell(row.getOrDefault(heading, ""))));
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        cells.add(1, "-".repeat(width));
        String format = (rows.get(0).get(heading) instanceof String ? "%-" : "%") + width + "s";
        return cells.stream().map(format::formatted).toList();
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return String.format(Locale.ROOT, Math.abs(number) < 10 ? "%.2f" : "%.1f", number);
        }
        if (value instanceof List<?> list) {
            return list.size() > MAX_TEXTS && list.get(0) instanceof String
                    ? list.size() + ", which --json lists"
                    : list.stream().map(ReportFormatter::cell).collect(Collectors.joining(" / "));
        }
        return value instanceof Labelled labelled ? labelled.label() : value.toString();
    }

    /**
     * Returns a record's values, keyed by their component names split into words. Nulls and empty lists are left out.
     */
    private static Map<String, Object> components(Record item) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (RecordComponent component : item.getClass().getRecordComponents()) {
            try {
                component.getAccessor().setAccessible(true);
                Object value = component.getAccessor().invoke(item);
                if (value != null && !value.equals(List.of())) {
                    values.put(component.getName().replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT), value);
                }
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
        return values;
    }
}
