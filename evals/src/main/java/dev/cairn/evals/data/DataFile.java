package dev.cairn.evals.data;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Times;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Reads one JSON file of a public data set, and reports any problem with the file's name and the cause. */
record DataFile(Path path, String dataSet) {
    /** Builds a formatter for a data set's timestamps, which are taken as UTC. A date without a time means midnight. */
    static DateTimeFormatter timeFormat(String pattern, boolean dateOnly) {
        DateTimeFormatterBuilder format =
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
        if (dateOnly) {
            format.parseDefaulting(ChronoField.HOUR_OF_DAY, 0);
        }
        return format.toFormatter(Locale.ENGLISH).withZone(ZoneOffset.UTC);
    }

    JsonNode read() {
        try (InputStream bytes = Files.newInputStream(path)) {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(bytes);
        } catch (NoSuchFileException e) {
            throw refusal("there is no such file");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw refusal("it is not valid JSON in UTF-8" + (at == null ? "" : " (line " + at.getLineNr() + ")"));
        } catch (IOException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    /** Returns the field's value, or fails if the field is missing or null. */
    JsonNode required(JsonNode object, String field) {
        if (!object.hasNonNull(field)) {
            throw refusal("an entry has no \"" + field + "\"");
        }
        return object.path(field);
    }

    /** Reads a time in the data set's own format, or in ISO 8601. */
    Instant time(String text, DateTimeFormatter format) {
        try {
            return format.parse(text.strip(), Instant::from);
        } catch (DateTimeParseException e) {
            return Times.find(text)
                    .orElseThrow(() -> refusal("the time \"" + text + "\" is neither like \""
                            + format.format(Instant.parse("2024-03-15T13:56:00Z")) + "\" nor ISO 8601"));
        }
    }

    CairnException refusal(String cause) {
        return CairnException.invalid(
                "invalid_data_set", "Cannot read " + path + " as " + dataSet + ": " + cause + ".");
    }
}
