package dev.cairn.domain.erasure;

import static dev.cairn.domain.spi.ColumnTreatment.DELETES_MEMORY;
import static dev.cairn.domain.spi.ColumnTreatment.DELETES_ROW;
import static dev.cairn.domain.spi.ColumnTreatment.MASKED;
import static dev.cairn.domain.spi.ColumnTreatment.NAME;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.spi.ColumnTreatment;
import dev.cairn.domain.spi.TableErasureRule;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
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

    /** A row larger than this is left out of the stream, and read by itself. */
    private static final int FETCHED_ROW_BYTES = 16_384;

    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u\\p{XDigit}{4}|[\"\\\\/nrt])");

    /**
     * The number of rows that contain a phrase, by table.
     *
     * @param work the same counts, but only for tables of content that people wrote, such as checkpoints, and not for
     *     logs such as queries
     * @param any whether any row matched, including rows that the caller may not be told about
     */
    public record Found(Map<String, Integer> rows, Map<String, Integer> work, boolean any) {}

    /** A scanned row, with its PostgreSQL row address and its values by column name. */
    private record Row(String id, String ctid, JsonNode values) {}

    private final Database database;
    private final List<TableErasureRule> tables;
    private final ArchiveCipher cipher;

    ColumnScanner(Database database, ArchiveCipher cipher, ErasureRuleRegistry rules) {
        this.tables = rules.tables();
        this.database = database;
        this.cipher = cipher;
    }

    /** Finds the memories that contain a phrase in their key or in any version. */
    public Set<MemoryId> memories(ErasurePermissions allowed, PhraseMatcher phrases) {
        Set<MemoryId> found = new HashSet<>();
        for (TableErasureRule table : tables) {
            scan(table, allowed, phrases, row -> found.add(new MemoryId(Long.parseLong(row.id()))), DELETES_MEMORY);
        }
        return found;
    }

    /** Finds the memories with a version whose content or detail passes the test. */
    public Set<MemoryId> memories(ErasurePermissions allowed, Predicate<String> test) {
        return database.inTransaction(() -> database.query(sql -> ErasableRowRepository.query(sql, allowed, """
                select v.memory_id, concat_ws(chr(10), v.content, v.detail)
                from memory_versions v join memories m on m.id = v.memory_id where m.shelf_id = any(:shelves)
                """)
                .setFetchSize(FETCHED_ROWS)
                .map((row, context) -> Map.entry(new MemoryId(row.getLong(1)), row.getString(2)))
                .filter(version -> test.test(version.getValue()))
                .map(Map.Entry::getKey)
                .set()));
    }

    /** Calls {@code reader} with every text in the columns that an erasure may change. */
    public void read(ErasurePermissions allowed, Consumer<String> reader) {
        for (TableErasureRule table : tables) {
            List<String> columns = table.columns(MASKED, DELETES_ROW, DELETES_MEMORY);
            forEachRow(
                    table,
                    allowed,
                    "ctid",
                    columns,
                    row -> row.values().forEach(value -> read(decrypted(table, value), reader)));
        }
    }

    private static void read(JsonNode value, Consumer<String> reader) {
        reader.accept(value.asText());
        value.fieldNames().forEachRemaining(reader);
        value.forEach(inner -> read(inner, reader));
    }

    /** Counts the rows that {@link #erase} would change. */
    public Found find(ErasurePermissions allowed, PhraseMatcher phrases) {
        return visit(allowed, phrases, (table, row) -> {});
    }

    public Found erase(ErasurePermissions allowed, PhraseMatcher phrases) {
        return visit(allowed, phrases, this::erase);
    }

    /** Counts, by {@code table.column}, the matches in columns that hold names. An erasure does not change names. */
    public Map<String, Integer> names(ErasurePermissions allowed, PhraseMatcher phrases) {
        Map<String, Integer> counts = new TreeMap<>();
        for (TableErasureRule table : tables) {
            if (table.rows().counted()) {
                scan(
                        table,
                        allowed,
                        phrases,
                        row -> row.values()
                                .forEachEntry(
                                        (column, value) -> counts.merge(table.name() + "." + column, 1, Integer::sum)),
                        NAME);
            }
        }
        return counts;
    }

    private Found visit(ErasurePermissions allowed, PhraseMatcher phrases, BiConsumer<TableErasureRule, Row> action) {
        Map<String, Integer> counts = new TreeMap<>();
        Map<String, Integer> work = new TreeMap<>();
        boolean any = false;
        for (TableErasureRule table : tables) {
            int rows = scan(table, allowed, phrases, row -> action.accept(table, row), DELETES_ROW, MASKED);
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
     * Masks or deletes a matching row. A row that changed meanwhile has a new address and is left for the next scan.
     */
    private void erase(TableErasureRule table, Row row) {
        List<String> columns =
                row.values().propertyStream().map(Map.Entry::getKey).toList();
        if (table.columns(DELETES_ROW).stream().anyMatch(columns::contains)) {
            database.update("delete from " + table.name() + " where ctid = cast(? as tid)", row.id());
            return;
        }
        String update = """
                update %1$s set (%2$s) = (select %2$s from jsonb_populate_record(cast(null as %1$s), ?))%3$s
                where ctid = cast(? as tid)
                """.formatted(table.name(), String.join(", ", columns), table.alsoSet());
        database.update(update, row.values(), row.id());
    }

    /**
     * Calls {@code action} for each row that contains a phrase, and returns the number of such rows. The row that it
     * passes holds only the matching columns, with the phrase masked.
     */
    private int scan(
            TableErasureRule table,
            ErasurePermissions allowed,
            PhraseMatcher phrases,
            Consumer<Row> action,
            ColumnTreatment... treatments) {
        if (phrases.isEmpty()) {
            return 0;
        }
        Set<String> found = new HashSet<>();
        String idColumn = treatments[0] == DELETES_MEMORY ? table.memoryColumn() : "ctid";
        forEachRow(table, allowed, idColumn, table.columns(treatments), row -> {
            ObjectNode masked = masked(table, phrases, row.values());
            if (!masked.isEmpty() && found.add(row.ctid())) {
                action.accept(new Row(row.id(), row.ctid(), masked));
            }
        });
        return found.size();
    }

    private void forEachRow(
            TableErasureRule table,
            ErasurePermissions allowed,
            String idColumn,
            List<String> columns,
            Consumer<Row> action) {
        if (columns.isEmpty()) {
            return;
        }
        String values = columns.stream()
                .map(column -> "'" + column + "', t." + column)
                .collect(Collectors.joining(", ", "cast(jsonb_build_object(", ") as text)"));
        for (boolean ownOnly : allowed.ownOnly().isEmpty() ? List.of(false) : List.of(false, true)) {
            String select = """
                    select id, place, case when octet_length(words) <= %d then words end
                    from (select cast(t.%s as text) as id, cast(t.ctid as text) as place, %s as words
                          from %s t where %s offset 0) scanned
                    """.formatted(FETCHED_ROW_BYTES, idColumn, values, table.name(), table.condition(ownOnly));
            ErasurePermissions part = allowed.within(ownOnly ? allowed.ownOnly() : allowed.wholeSpaces());
            QuarkusTransaction.joiningExisting()
                    .run(() -> database.execute(sql -> ErasableRowRepository.query(sql, part, select)
                            .setFetchSize(FETCHED_ROWS)
                            .map((row, context) -> {
                                String ctid = row.getString(2);
                                String json = row.getString(3);
                                JsonNode read =
                                        Json.read(json == null ? largeRow(table, values, ctid) : json, JsonNode.class);
                                return new Row(row.getString(1), ctid, read);
                            })
                            .forEach(action)));
        }
    }

    private String largeRow(TableErasureRule table, String values, String ctid) {
        String query = "select %s from %s t where ctid = cast(? as tid)".formatted(values, table.name());
        return database.find(String.class, query, ctid).orElse("{}");
    }

    private JsonNode decrypted(TableErasureRule table, JsonNode stored) {
        return table.isSealed() && stored.isTextual() ? TextNode.valueOf(cipher.reveal(stored.asText())) : stored;
    }

    private ObjectNode masked(TableErasureRule table, PhraseMatcher phrases, JsonNode values) {
        ObjectNode changed = Json.MAPPER.createObjectNode();
        values.forEachEntry((column, stored) -> {
            boolean sealed = table.isSealed() && stored.isTextual();
            JsonNode plain = decrypted(table, stored);
            JsonNode masked = new JsonPhraseMasker(phrases).apply(plain.isObject() ? column : "", plain);
            if (!masked.equals(plain)) {
                changed.set(column, sealed ? TextNode.valueOf(cipher.hide(masked.asText())) : masked);
            } else if (plain.isTextual()
                    && table.columns(DELETES_ROW).contains(column)
                    && phrases.occurIn(unescaped(plain.asText()))) {
                changed.putNull(column);
            }
        });
        return changed;
    }

    /** Decodes JSON escapes. Some text columns hold JSON, in which any character of a phrase may be escaped. */
    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(Json.read("\"" + escape.group() + "\"", String.class)));
    }
}
