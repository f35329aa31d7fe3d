package dev.cairn.core.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One page of a list. {@code nextCursor} is null on the last page. */
public record Page<T>(
        List<T> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String nextCursor) {

    /**
     * Makes a page from the rows of a query that asked for {@code limit + 1} rows. If the extra row is there, it is
     * dropped, and the position of the last row that is kept becomes the cursor.
     */
    public static <T> Page<T> of(List<T> rows, int limit, ToLongFunction<T> position) {
        return rows.size() <= limit
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, limit), Long.toString(position.applyAsLong(rows.get(limit - 1))));
    }

    public <R> Page<R> map(Function<List<T>, List<R>> mapping) {
        return new Page<>(mapping.apply(items), nextCursor);
    }
}
