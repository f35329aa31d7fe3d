package dev.cairn.cli.transfer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.formats.export.ExportItemParser;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row or document of the program that is being imported from. An invalid field fails with an error that names it. */
record SourceRecord(JsonNode json) {
    static SourceRecord ofJson(String field, String text) {
        try {
            return new SourceRecord(Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text));
        } catch (JsonProcessingException e) {
            throw CairnException.invalid("invalid_json", field + " is not valid JSON.");
        }
    }

    /** Reads a database row, with every value as text. A column that the table lacks is absent from the record. */
    private static SourceRecord ofRow(ResultSet row) throws SQLException {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            fields.put(row.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT), row.getString(column));
        }
        return new SourceRecord(fields);
    }

    static void eachRow(SqliteFile database, String sql, Consumer<SourceRecord> reader) {
        database.query(sql, List.of(), row -> reader.accept(ofRow(row)));
    }

    static List<SourceRecord> allRows(SqliteFile database, String sql) {
        List<SourceRecord> rows = new ArrayList<>();
        eachRow(database, sql, rows::add);
        return rows;
    }

    /** Returns the text of the first of these fields that is not blank, or null if there is none. */
    @Nullable
    String optional(String... fields) {
        for (String field : fields) {
            JsonNode value = json.path(field);
            if (value.isContainerNode()) {
                throw invalid(field, "a single value");
            }
            if (json.hasNonNull(field) && !value.asText().isBlank()) {
                return value.asText().strip();
            }
        }
        return null;
    }

    String text(String field) {
        String text = optional(field);
        if (text == null) {
            throw CairnException.invalid("missing_field", field + " is missing or blank.");
        }
        return text;
    }

    String textOr(String field, String otherwise) {
        return Objects.requireNonNullElse(optional(field), otherwise);
    }

    @Nullable
    Instant optionalTime(String field) {
        return Times.parse(field, optional(field));
    }

    Instant time(String field) {
        return Objects.requireNonNull(Times.parse(field, text(field)));
    }

    Instant timeOr(String field, Instant otherwise) {
        return Objects.requireNonNullElse(optionalTime(field), otherwise);
    }

    double number(String field, double otherwise) {
        String text = optional(field);
        if (text != null && !text.matches("-?\\d{1,15}(\\.\\d+)?([eE]-?\\d{1,2})?")) {
            throw invalid(field, "a number, with a point before any decimals");
        }
        return text == null ? otherwise : Double.parseDouble(text);
    }

    <E extends Enum<E> & Labelled> E label(Class<E> type, String field, E otherwise) {
        String text = optional(field);
        return text == null ? otherwise : Labelled.parse(type, field, text);
    }

    /** Reads a field that is either a list of strings or one comma-separated string. */
    List<String> words(String field) {
        Stream<String> words = json.path(field).isArray()
                ? json.path(field)
                        .valueStream()
                        .filter(JsonNode::isValueNode)
                        .filter(word -> !word.isNull())
                        .map(JsonNode::asText)
                : Stream.of(textOr(field, "").split(",", -1));
        return words.map(String::strip)
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    List<SourceRecord> each(String field) {
        if (json.hasNonNull(field) && !json.path(field).isArray()) {
            throw invalid(field, "a list");
        }
        return json.path(field).valueStream().map(SourceRecord::new).toList();
    }

    /** Converts the fields to a Java record. The fields named in {@code texts} default to an empty string. */
    <T extends Record> T as(Class<T> type, String... texts) {
        if (!(json.deepCopy() instanceof ObjectNode copy)) {
            throw invalid("It", "an object");
        }
        for (String field : texts) {
            copy.put(field, textOr(field, ""));
        }
        return ExportItemParser.read(copy, type);
    }

    private static CairnException invalid(String field, String shape) {
        return CairnException.invalid("invalid_field", field + " must be " + shape + ".");
    }
}
