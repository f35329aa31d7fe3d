package dev.cairn.core.text;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Validates, merges and reads the flat JSON object that an application stores with a memory or a conversation. */
public final class Metadata {
    private static final int MAX_KEYS = 32;
    private static final int MAX_KEY_CHARS = 100;
    private static final int MAX_VALUE_CHARS = 1_000;

    private Metadata() {}

    /** Checks and redacts what a caller sent. A key whose value is null is left out. */
    public static Map<String, Object> redacted(
            @Nullable Map<String, ? extends @Nullable Object> sent, Redactor redactor) {
        if (sent == null || sent.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> checked = new TreeMap<>();
        sent.forEach((key, value) -> {
            if (key.isBlank() || key.length() > MAX_KEY_CHARS || !key.equals(CleanText.of(key))) {
                throw invalid("Each key of metadata needs 1 to " + MAX_KEY_CHARS + " characters of text.");
            }
            if (value != null) {
                checked.put(
                        key,
                        scalar(value) instanceof String text
                                ? redactor.redact(text).text()
                                : value);
            }
        });
        return read(ItemValue.of(Json.tree(bounded(checked)), true).json());
    }

    /** Merges two maps. Where both have a key, the later value wins. */
    public static Map<String, Object> merged(Map<String, Object> earlier, Map<String, Object> later) {
        Map<String, Object> both = new TreeMap<>(earlier);
        both.putAll(later);
        return bounded(both);
    }

    /** Parses metadata from the JSON in which Cairn stored it. It is not validated again. */
    @SuppressWarnings("unchecked")
    public static Map<String, Object> read(String json) {
        return json.equals("{}") ? Map.of() : copyOf(Json.read(json, Map.class));
    }

    /** Returns an immutable copy sorted by key. It accepts null, which is what JSON without metadata is read as. */
    public static Map<String, Object> copyOf(@Nullable Map<String, Object> metadata) {
        return metadata == null || metadata.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(metadata));
    }

    private static Object scalar(Object value) {
        boolean fits = value instanceof String text
                ? text.length() <= MAX_VALUE_CHARS
                : value instanceof Boolean || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        if (!fits) {
            throw invalid("metadata is flat: each value is a number, true, false, or a string of at most "
                    + MAX_VALUE_CHARS + " characters.");
        }
        return value;
    }

    private static Map<String, Object> bounded(Map<String, Object> metadata) {
        if (metadata.size() > MAX_KEYS) {
            throw invalid("metadata may hold at most " + MAX_KEYS + " keys.");
        }
        return metadata;
    }

    private static CairnException invalid(String detail) {
        return CairnException.invalid("invalid_metadata", detail);
    }
}
