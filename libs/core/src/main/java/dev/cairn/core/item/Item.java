package dev.cairn.core.item;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonRawValue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that a program stores under a namespace and a key.
 *
 * @param score the item's similarity to the query, if the item is a search result
 */
public record Item(
        @JsonIgnore long id,
        List<String> namespace,
        String key,
        @JsonRawValue String value,
        Instant createdAt,
        Instant updatedAt,
        @Nullable Double score) {
    public Item scored(@Nullable Double nearness) {
        return new Item(id, namespace, key, value, createdAt, updatedAt, nearness);
    }
}
