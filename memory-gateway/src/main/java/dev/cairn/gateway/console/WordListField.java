package dev.cairn.gateway.console;

import dev.cairn.core.error.CairnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A form field that holds a list of words, separated by commas or line breaks. */
public record WordListField(List<String> entries) {
    private static final int MAX_ENTRIES = 1000;

    public static WordListField read(String field, String text) {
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
        return new WordListField(entries);
    }

    /** Returns the field's words, or none if it was left blank. */
    public static List<String> of(@Nullable WordListField field) {
        return field == null ? List.of() : field.entries();
    }
}
