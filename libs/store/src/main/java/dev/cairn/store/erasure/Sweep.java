package dev.cairn.store.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.erasure.JsonMask;
import dev.cairn.core.erasure.Phrases;
import dev.cairn.core.erasure.Reach;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.Database;
import dev.cairn.store.archive.Seal;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Looks for phrases in the columns of the {@link Catalogue}, the archive's apart. Values are matched in Java, as turns
 * are, so that one rule decides everywhere. Every method needs a transaction.
 */
@Singleton
public class Sweep {
    private static final int FETCHED_ROWS = 500;

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u\\p{XDigit}{4}|[\"\\\\/nrt])");

    /** How many rows of each table hold a phrase. {@code any} also covers the rows that may not be counted. */
    public record Found(Map<String, Integer> rows, boolean any) {}

    /** A row that holds a phrase, with the masked values of the columns that do. */
    private record Row(String id, ObjectNode masked) {}

    private final Database database;
    private final Seal seal;

    Sweep(Database database, Seal seal) {
        this.database = database;
        this.seal = seal;
    }

    /** The memories that hold a phrase in their key or in any version. */
    public Set<MemoryId> memories(Reach reach, Phrases phrases) {
        return Catalogue.TABLES.stream()
                .flatMap(table -> scan(table, table.memoryColumn(), reach, phrases, Treatment.TAKES_MEMORY).stream())
                .map(row -> new MemoryId(Long.parseLong(row.id())))
                .collect(Collectors.toSet());
    }

    /** What {@link #erase} would change. */
    public Found find(Reach reach, Phrases phrases) {
        return visit(reach, phrases, (table, row) -> {});
    }

    public Found erase(Reach reach, Phrases phrases) {
        return visit(reach, phrases, this::erase);
    }

    /** How many names hold a phrase, by {@code table.column}. */
    public Map<String, Integer> names(Reach reach, Phrases phrases) {
        Map<String, Integer> counts = new TreeMap<>();
        for (Table table : Catalogue.TABLES) {
            for (Row row :
                    table.rows().counted() ? scan(table, "ctid", reach, phrases, Treatment.NAME) : List.<Row>of()) {
                row.masked()
                        .forEachEntry((column, value) -> counts.merge(table.name() + "." + column, 1, Integer::sum));
            }
        }
        return counts;
    }

    private Found visit(Reach reach, Phrases phrases, BiConsumer<Table, Row> action) {
        Map<String, Integer> counts = new TreeMap<>();
        boolean any = false;
        for (Table table : Catalogue.TABLES) {
            List<Row> rows = scan(table, "ctid", reach, phrases, Treatment.TAKES_ROW, Treatment.MASKED);
            rows.forEach(row -> action.accept(table, row));
            any |= !rows.isEmpty();
            if (!rows.isEmpty() && table.rows().counted()) {
                counts.put(table.name(), rows.size());
            }
        }
        return new Found(counts, any);
    }

    /** A row that someone has changed meanwhile is at another address and is missed here; the next scan finds it. */
    private void erase(Table table, Row row) {
        List<String> columns =
                row.masked().propertyStream().map(Map.Entry::getKey).toList();
        if (table.columns(Treatment.TAKES_ROW).stream().anyMatch(columns::contains)) {
            database.execute(
                    sql -> sql.execute("delete from " + table.name() + " where ctid = cast(? as tid)", row.id()));
            return;
        }
        String update = """
                update %1$s set (%2$s) = (select %2$s from jsonb_populate_record(cast(null as %1$s), ?))%3$s
                where ctid = cast(? as tid)
                """.formatted(table.name(), String.join(", ", columns), table.alsoSet());
        database.execute(sql -> sql.execute(update, row.masked(), row.id()));
    }

    private List<Row> scan(Table table, String idColumn, Reach reach, Phrases phrases, Treatment... treatments) {
        List<String> columns = table.columns(treatments);
        if (columns.isEmpty() || phrases.isEmpty()) {
            return List.of();
        }
        String select = "select cast(t.%s as text), jsonb_build_object(%s) from %s t where %s"
                .formatted(
                        idColumn,
                        columns.stream()
                                .map(column -> "'" + column + "', t." + column)
                                .collect(Collectors.joining(", ")),
                        table.name(),
                        table.rows().condition());
        return database.query(sql -> Reaches.query(sql, reach, select)
                .setFetchSize(FETCHED_ROWS)
                .map((row, context) ->
                        new Row(row.getString(1), masked(table, phrases, Json.read(row.getString(2), JsonNode.class))))
                .filter(row -> !row.masked().isEmpty())
                .list());
    }

    private ObjectNode masked(Table table, Phrases phrases, JsonNode values) {
        ObjectNode changed = Json.MAPPER.createObjectNode();
        values.forEachEntry((column, stored) -> {
            boolean sealed = table.isSealed() && stored.isTextual();
            JsonNode plain = sealed ? TextNode.valueOf(seal.reveal(stored.asText())) : stored;
            JsonNode masked = new JsonMask(phrases).apply(plain.isObject() ? column : "", plain);
            if (!masked.equals(plain)) {
                changed.set(column, sealed ? TextNode.valueOf(seal.hide(masked.asText())) : masked);
            } else if (plain.isTextual()
                    && table.columns(Treatment.TAKES_ROW).contains(column)
                    && phrases.occurIn(unescaped(plain.asText()))) {
                changed.putNull(column);
            }
        });
        return changed;
    }

    /** Some text columns hold JSON, in which a line break, a quotation mark or any letter may be an escape. */
    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(Json.read("\"" + escape.group() + "\"", String.class)));
    }
}
