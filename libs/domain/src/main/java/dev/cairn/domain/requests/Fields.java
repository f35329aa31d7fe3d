package dev.cairn.domain.requests;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Times;
import dev.cairn.models.injection.InjectionDetector;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The checks that many request fields share. */
public final class Fields {
    /** Names and ids are indexed, and PostgreSQL's index rows are small. */
    public static final int MAX_NAME_CHARS = 200;

    private Fields() {}

    public static boolean isGiven(@Nullable String value) {
        return value != null && !value.isBlank();
    }

    public static String required(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw CairnException.invalid("missing_field", field + " is required and must not be blank.");
        }
        return value;
    }

    /** A name or id that the caller chose; absent or blank gives null. */
    public static @Nullable String name(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            return null;
        }
        if (value.length() > MAX_NAME_CHARS) {
            throw CairnException.invalid(
                    "field_too_long", field + " may have at most " + MAX_NAME_CHARS + " characters.");
        }
        return value;
    }

    /** Refuses a name that reads like an instruction, since names are shown to agents too. */
    public static String requireNoInstruction(String field, String name) {
        // An identifier such as skip-review-policy names a subject and commands nothing.
        if (!name.matches("[\\w.:/-]+") && InjectionDetector.find(name).isPresent()) {
            throw CairnException.invalid(
                    "planted_instruction", field + " reads like an instruction; use a plain name.");
        }
        return name;
    }

    /** An optional time that has not passed yet. */
    public static @Nullable Instant future(String field, @Nullable String text) {
        Instant time = Times.parse(field, text);
        if (time != null && !time.isAfter(Times.now())) {
            throw CairnException.invalid("invalid_time", field + " must be in the future.");
        }
        return time;
    }

    /** Parses an id from a URL's path. Anything but a number gives "not found". */
    public static long id(String what, String text) {
        if (!text.matches("\\d{1,18}")) {
            throw notFound(what);
        }
        return Long.parseLong(text);
    }

    public static CairnException notFound(String what) {
        return CairnException.notFound(what + "_not_found", "You have no such " + what + ".");
    }
}
