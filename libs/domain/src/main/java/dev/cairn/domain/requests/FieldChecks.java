package dev.cairn.domain.requests;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.Times;
import dev.cairn.models.injection.InjectionDetector;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Checks of request values that bean validation does not cover, such as path parameters and values that also come from
 * imports.
 */
public final class FieldChecks {
    /** The longest name or id that a caller may choose. Both are indexed, and PostgreSQL limits an index row's size. */
    public static final int MAX_NAME_CHARS = 200;

    private FieldChecks() {}

    public static boolean isGiven(@Nullable String value) {
        return value != null && !value.isBlank();
    }

    public static String required(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw CairnException.invalid("missing_field", field + " is required and must not be blank.");
        }
        return value;
    }

    /** Checks the length of a name or id that the caller chose. Returns null if it is absent or blank. */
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

    /**
     * Refuses a name that reads like a planted instruction (an attempt to steer an agent), since names are shown to
     * agents too.
     */
    public static String requireNoInstruction(String field, String name) {
        // An identifier such as skip-review-policy only names a topic, so it is not treated as an instruction.
        if (!isIdentifier(name) && InjectionDetector.find(name).isPresent()) {
            throw CairnException.invalid(
                    "planted_instruction", field + " reads like an instruction; use a plain name.");
        }
        return name;
    }

    /** Parses an optional time, and refuses one that is not in the future. */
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

    /** Whether the text is one word of ASCII letters, digits and {@code _ . : / -}, as a name in a program is. */
    public static boolean isIdentifier(String text) {
        return text.matches("[\\w.:/-]+");
    }
}
