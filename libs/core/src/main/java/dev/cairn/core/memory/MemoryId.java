package dev.cairn.core.memory;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A memory's id, which stays the same through all its versions. */
public record MemoryId(@JsonValue long value) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static MemoryId of(long value) {
        return new MemoryId(value);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
