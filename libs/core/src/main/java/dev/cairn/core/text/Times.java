package dev.cairn.core.text;

import dev.cairn.core.error.CairnException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parses ISO 8601 times and time zones. A date alone means 00:00. A time without an offset is in UTC, unless the caller
 * gives a zone.
 */
public final class Times {
    /** The header in which a client names its user's time zone. */
    public static final String ZONE_HEADER = "Cairn-Timezone";

    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-MM-dd")
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX][XX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");

    private Times() {}

    /** Returns the current time, truncated to microseconds as PostgreSQL stores it. */
    public static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    /** Parses a time, truncated to microseconds as PostgreSQL stores it. The result is empty if it is not ISO 8601. */
    public static Optional<Instant> find(String text) {
        return find(text, ZoneOffset.UTC);
    }

    public static Optional<Instant> find(String text, ZoneId zone) {
        return read(text)
                .map(parsed -> instant(parsed, zone).truncatedTo(ChronoUnit.MICROS))
                .filter(time -> !time.isBefore(EARLIEST) && !time.isAfter(LATEST));
    }

    /**
     * Parses a request's date or time. A date alone gives the start of that day in {@code usersZone}, or 00:00 UTC if
     * that is later, because a memory with the same date only becomes valid at 00:00 UTC. A time without an offset is
     * read in {@code clockZone}.
     */
    public static @Nullable Instant parseDay(String field, @Nullable String text, ZoneId usersZone, ZoneId clockZone) {
        if (text != null && read(text).orElse(null) instanceof LocalDate) {
            Instant utc = Objects.requireNonNull(parse(field, text));
            return find(text, usersZone).filter(utc::isBefore).orElse(utc);
        }
        return parse(field, text, clockZone);
    }

    /** The offset that a time is written with, if it has one. */
    public static Optional<ZoneOffset> offset(String text) {
        return read(text).map(parsed -> parsed.query(TemporalQueries.offset()));
    }

    /** Parses a time zone that a caller gave as an IANA name or as an offset. */
    public static ZoneId zone(String field, String text) {
        try {
            return ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            throw CairnException.invalid(
                    "invalid_timezone",
                    field + " must be an IANA name or an offset, such as America/Los_Angeles or -08:00.");
        }
    }

    /**
     * Returns the date on which a memory starts or stops being valid. A date that was given without a time is stored as
     * 00:00 UTC, and is shown as the same date in every zone.
     */
    public static LocalDate validityDate(Instant time, ZoneId zone) {
        return LocalDate.ofInstant(time, time.equals(time.truncatedTo(ChronoUnit.DAYS)) ? ZoneOffset.UTC : zone);
    }

    private static Optional<TemporalAccessor> read(String text) {
        try {
            return Optional.of(ISO.parseBest(
                    text.strip().replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from, LocalDate::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    /** Reads a caller's optional {@code field}; absent or blank gives null. */
    public static @Nullable Instant parse(String field, @Nullable String text) {
        return parse(field, text, ZoneOffset.UTC);
    }

    public static @Nullable Instant parse(String field, @Nullable String text, ZoneId zone) {
        if (text == null || text.isBlank()) {
            return null;
        }
        return find(text, zone)
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_time",
                        field + " must be an ISO 8601 date or time, such as 2026-03-01 or 2026-03-01T09:30:00Z."));
    }

    private static Instant instant(TemporalAccessor parsed, ZoneId zone) {
        if (parsed instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (parsed instanceof LocalDateTime time) {
            return time.atZone(zone).toInstant();
        }
        return LocalDate.from(parsed).atStartOfDay(zone).toInstant();
    }
}
