package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Times;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Parses a log's timestamps in the unambiguous formats: year first, RFC 1123, or Unix time. */
final class LogTimes {
    /** Between 1973 and 5138, a Unix time's size shows whether it is in seconds, milli-, micro- or nanoseconds. */
    private static final double LEAST_SECONDS = 1e8;

    private static final double MOST_SECONDS = 1e11;
    private static final int MAX_CHARS = 64;

    private LogTimes() {}

    static @Nullable Instant of(JsonNode value) {
        return value.isNumber() ? sinceEpoch(value.asDouble()) : of(value.asText(""));
    }

    static @Nullable Instant of(String spelled) {
        String text = spelled.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
        if (text.isEmpty() || text.length() > MAX_CHARS) {
            return null;
        }
        Instant iso = Times.find(text).orElse(null);
        if (iso != null) {
            return iso;
        }
        if (text.matches("\\d{9,19}(\\.\\d+)?")) {
            return sinceEpoch(Double.parseDouble(text));
        }
        String mended = text.replaceFirst("^(\\d{4})[/.](\\d\\d)[/.](\\d\\d)", "$1-$2-$3")
                .replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)T(\\d\\d)(\\d\\d)(\\d\\d)", "$1-$2-$3T$4:$5:$6")
                .replaceFirst("(:\\d\\d),(\\d)", "$1.$2")
                .replaceFirst(" ?(UTC|GMT)$", "Z")
                .replaceFirst(" (?=(Z|[+-][\\d:]+)$)", "");
        return Times.find(mended).orElseGet(() -> mailDate(text));
    }

    private static @Nullable Instant mailDate(String text) {
        try {
            return OffsetDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static @Nullable Instant sinceEpoch(double count) {
        for (double perSecond = 1; perSecond <= 1e9; perSecond *= 1000) {
            if (count >= LEAST_SECONDS * perSecond && count < MOST_SECONDS * perSecond) {
                return Instant.EPOCH.plus(Math.round(count * (1e6 / perSecond)), ChronoUnit.MICROS);
            }
        }
        return null;
    }
}
