package dev.cairn.domain.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.spi.ColumnTreatment;
import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableRule;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Looks for phrases in all columns that the {@code ErasureRules} name, except the text of turns. Matching is done in
 * Java, by the same code as for turns. Rows are streamed, and large ones are read one at a time.
 */
@Singleton
class ColumnScanner {
    private static final int FETCHED_ROWS = 250;

    /** A larger row is left out of the stream, and read by itself. */
    private static final int FETCHED_ROW_BYTES = 16_384;

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u\\p{XDigit}{4}|[\"\\\\/nrt])");

    /**
     * How many rows of each table hold a phrase.
     *
     * @param work only the tables that hold people's work, such as checkpoints, and not traces of it, such as queries
     * @param any also covers the rows that may not be counted
     */
    public record Found(Map<String, Integer> rows, Map<String, Integer> work, boolean any) {}

    /** A row that contains a phrase, with the masked values of the columns that contain it. */
    private record Row(String id, ObjectNode masked) {}

    private final Database database;
    private final List<TableRule> tables;
    private final ArchiveCipher seal;

    ColumnScanner(Database database, ArchiveCipher seal, @All List<ErasureRules> rules) {
        this.tables = rules.stream()
                .flatMap(capability -> capability.tables().stream())
                .sorted(Comparator.comparing(TableRule::name))
                .toList();
        this.database = database;
        this.seal = seal;
    }

    /** The memories that hold a phrase in their key or in any version. */
    public Set<MemoryId> memories(ErasurePermissions bounds, PhraseMatcher phrases) {
        Set<MemoryId> found = new HashSet<>();
        for (TableRule table : tables) {
            scan(
                    table,
                    bounds,
                    phrases,
                    row -> found.add(new MemoryId(Long.parseLong(row.id()))),
                    ColumnTreatment.TAKES_MEMORY);
        }
        return found;
    }

    /** The memories with a version whose content or detail passes the test. */
    public Set<MemoryId> memories(ErasurePermissions bounds, Predicate<String> test) {
        return database.inTransaction(() -> database.query(sql -> ErasableRowRepository.query(sql, bounds, """
                select v.memory_id, concat_ws(chr(10), v.content, v.detail)
                from memory_versions v join memories m on m.id = v.memory_id where m.shelf_id = any(:shelves)
                """)
                .setFetchSize(FETCHED_ROWS)
                .map((row, context) -> Map.entry(new MemoryId(row.getLong(1)), row.getString(2)))
                .filter(version -> test.test(version.getValue()))
                .map(Map.Entry::getKey)
                .set()));
    }

    /** Shows the reader each text that an erasure would look at. */
    public void read(ErasurePermissions bounds, Consumer<String> reader) {
        for (TableRule table : tables) {
            scan(
                    table,
                    bounds,
                    values -> {
                        values.forEach(value -> read(
                                table.isSealed() && value.isTextual()
                                        ? TextNode.valueOf(seal.reveal(value.asText()))
                                        : value,
                                reader));
                        return Json.MAPPER.createObjectNode();
                    },
                    row -> {},
                    ColumnTreatment.MASKED,
                    ColumnTreatment.TAKES_ROW,
                    ColumnTreatment.TAKES_MEMORY);
        }
    }

    private static void read(JsonNode value, Consumer<String> reader) {
        reader.accept(value.asText());
        value.fieldNames().forEachRemaining(reader);
        value.forEach(inner -> read(inner, reader));
    }

    /** What {@link #erase} would change. */
    public Found find(ErasurePermissions bounds, PhraseMatcher phrases) {
        return visit(bounds, phrases, (table, row) -> {});
    }

    public Found erase(ErasurePermissions bounds, PhraseMatcher phrases) {
        return visit(bounds, phrases, this::erase);
    }

    /** Counts the matches in columns that hold names, which an erasure does not change, by {@code table.column}. */
    public Map<String, Integer> names(ErasurePermissions bounds, PhraseMatcher phrases) {
        Map<String, Integer> counts = new TreeMap<>();
        for (TableRule table : tables) {
            if (table.rows().counted()) {
                scan(
                        table,
                        bounds,
                        phrases,
                        row -> row.masked()
                                .forEachEntry(
                                        (column, value) -> counts.merge(table.name() + "." + column, 1, Integer::sum)),
                        ColumnTreatment.NAME);
            }
        }
        return counts;
    }

    private Found visit(ErasurePermissions bounds, PhraseMatcher phrases, BiConsumer<TableRule, Row> action) {
        Map<String, Integer> counts = new TreeMap<>();
        Map<String, Integer> work = new TreeMap<>();
        boolean any = false;
        for (TableRule table : tables) {
            int rows = scan(
                    table,
                    bounds,
                    phrases,
                    row -> action.accept(table, row),
                    ColumnTreatment.TAKES_ROW,
                    ColumnTreatment.MASKED);
            any |= rows > 0;
            if (rows > 0 && table.rows().counted()) {
                counts.put(table.name(), rows);
                if (table.isWork()) {
                    work.put(table.name(), rows);
                }
            }
        }
        return new Found(counts, work, any);
    }

    /**
     * Masks or deletes the matching rows. A row that was changed meanwhile has moved and is missed; the next scan finds
     * it.
     */
    private void erase(TableRule table, Row row) {
        List<String> columns =
                row.masked().propertyStream().map(Map.Entry::getKey).toList();
        if (table.columns(ColumnTreatment.TAKES_ROW).stream().anyMatch(columns::contains)) {
            database.update("delete from " + table.name() + " where ctid = cast(? as tid)", row.id());
            return;
        }
        String update = """
                update %1$s set (%2$s) = (select %2$s from jsonb_populate_record(cast(null as %1$s), ?))%3$s
                where ctid = cast(? as tid)
                """.formatted(table.name(), String.join(", ", columns), table.alsoSet());
        database.update(update, row.masked(), row.id());
    }

    /** Passes on each row that holds a phrase, and returns their number. */
    private int scan(
            TableRule table,
            ErasurePermissions bounds,
            PhraseMatcher phrases,
            Consumer<Row> action,
            ColumnTreatment... treatments) {
        return phrases.isEmpty()
                ? 0
                : scan(table, bounds, values -> masked(table, phrases, values), action, treatments);
    }

    /** Scans one table. {@code mask} returns a row's changed values; a row with none is skipped. */
    private int scan(
            TableRule table,
            ErasurePermissions bounds,
            Function<JsonNode, ObjectNode> mask,
            Consumer<Row> action,
            ColumnTreatment... treatments) {
        List<String> columns = table.columns(treatments);
        if (columns.isEmpty()) {
            return 0;
        }
        String id = treatments[0] == ColumnTreatment.TAKES_MEMORY ? table.memoryColumn() : "ctid";
        String values = columns.stream()
                .map(column -> "'" + column + "', t." + column)
                .collect(Collectors.joining(", ", "cast(jsonb_build_object(", ") as text)"));
        Set<String> found = new HashSet<>();
        for (boolean ownOnly : bounds.ownOnly().isEmpty() ? List.of(false) : List.of(false, true)) {
            String select = """
                    select id, place, case when octet_length(words) <= %d then words end
                    from (select cast(t.%s as text) as id, cast(t.ctid as text) as place, %s as words
                          from %s t where %s offset 0) scanned
                    """.formatted(FETCHED_ROW_BYTES, id, values, table.name(), table.condition(ownOnly));
            ErasurePermissions part = bounds.within(ownOnly ? bounds.ownOnly() : bounds.wholeSpaces());
            database.inTransaction(() -> database.query(sql -> ErasableRowRepository.query(sql, part, select)
                    .setFetchSize(FETCHED_ROWS)
                    .reduceResultSet(found, (places, row, context) -> {
                        String place = row.getString(2);
                        String words = row.getString(3);
                        ObjectNode masked = mask.apply(
                                Json.read(words == null ? large(table, values, place) : words, JsonNode.class));
                        if (!masked.isEmpty() && places.add(place)) {
                            action.accept(new Row(row.getString(1), masked));
                        }
                        return places;
                    })));
        }
        return found.size();
    }

    private String large(TableRule table, String values, String place) {
        return database.find(
                        String.class,
                        "select %s from %s t where ctid = cast(? as tid)".formatted(values, table.name()),
                        place)
                .orElse("{}");
    }

    private ObjectNode masked(TableRule table, PhraseMatcher phrases, JsonNode values) {
        ObjectNode changed = Json.MAPPER.createObjectNode();
        values.forEachEntry((column, stored) -> {
            boolean sealed = table.isSealed() && stored.isTextual();
            JsonNode plain = sealed ? TextNode.valueOf(seal.reveal(stored.asText())) : stored;
            JsonNode masked = new JsonMask(phrases).apply(plain.isObject() ? column : "", plain);
            if (!masked.equals(plain)) {
                changed.set(column, sealed ? TextNode.valueOf(seal.hide(masked.asText())) : masked);
            } else if (plain.isTextual()
                    && table.columns(ColumnTreatment.TAKES_ROW).contains(column)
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
