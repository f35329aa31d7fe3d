package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that lists words, divided by commas or line breaks. */
public record Words(List<String> entries) {
    private static final int MAX_ENTRIES = 1000;

    public static Words read(String field, String text) {
        List<String> entries = text.replaceAll("[,，]", "\n")
                .lines()
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .limit(MAX_ENTRIES + 1)
                .toList();
        if (entries.size() > MAX_ENTRIES) {
            throw CairnException.tooLarge(
                    "too_many_elements", field + " may have at most " + MAX_ENTRIES + " entries.");
        }
        return new Words(entries);
    }

    /** The words of a field that may have been left blank. */
    public static List<String> of(@Nullable Words field) {
        return field == null ? List.of() : field.entries();
    }
}
