package dev.cairn.core.text;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.cairn.core.error.CairnException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** An enum that JSON and the database spell as its name in lower case. */
public interface Labelled {
    /**
     * An alias for {@link JsonValue}. If {@link #label} had that annotation directly, the OpenAPI scanner would warn
     * about every enum that implements this interface.
     */
    @JsonValue
    @JacksonAnnotationsInside
    @Retention(RetentionPolicy.RUNTIME)
    @interface Spelling {}

    String name();

    @Spelling
    default String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static <E extends Enum<E> & Labelled> Optional<E> find(Class<E> type, String label) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equalsIgnoreCase(label.strip()))
                .findFirst();
    }

    /** Parses the value of a request's field. The error for an unknown value lists the allowed ones. */
    static <E extends Enum<E> & Labelled> E parse(Class<E> type, String field, String label) {
        return find(type, label)
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_" + field,
                        Arrays.stream(type.getEnumConstants())
                                .map(constant -> constant.label())
                                .collect(Collectors.joining(", ", field + " must be one of: ", "."))));
    }
}
