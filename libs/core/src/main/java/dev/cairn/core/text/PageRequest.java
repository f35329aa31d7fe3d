package dev.cairn.core.text;

import dev.cairn.core.error.CairnException;
import org.jspecify.annotations.Nullable;

/** Asks for one page of a list: at most {@code limit} rows after the position {@code cursor}. */
public record PageRequest(@Nullable Long cursor, int limit) {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 1000;

    public static final PageRequest FIRST = new PageRequest(null, DEFAULT_LIMIT);

    public static PageRequest parse(@Nullable String cursor, @Nullable String limit) {
        if (cursor != null && !cursor.matches("\\d{0,18}")) {
            throw CairnException.invalid("invalid_cursor", "cursor must be the next_cursor of the page before.");
        }
        if (limit != null && (!limit.matches("[1-9]\\d{0,8}") || Integer.parseInt(limit) > MAX_LIMIT)) {
            throw CairnException.invalid("invalid_limit", "limit must be a whole number from 1 to " + MAX_LIMIT + ".");
        }
        return new PageRequest(
                cursor == null || cursor.isEmpty() ? null : Long.valueOf(cursor),
                limit == null ? DEFAULT_LIMIT : Integer.parseInt(limit));
    }

    /** The position to start after, in a list that runs oldest first. */
    public long after() {
        return cursor == null ? 0 : cursor;
    }

    /** The position to start before, in a list that runs newest first. */
    public long before() {
        return cursor == null ? Long.MAX_VALUE : cursor;
    }
}
