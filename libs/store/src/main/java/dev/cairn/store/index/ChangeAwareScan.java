package dev.cairn.store.index;

import java.util.List;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A periodic scan over all scopes. Once it has found nothing, it is skipped until the database changes. */
final class ChangeAwareScan {
    private record Seen(String snapshot, Object subject) {}

    private volatile @Nullable Seen empty;

    /** {@code subject} is whatever else the result depends on. Equal snapshots mean that nothing was committed between them. */
    <T> List<T> run(Handle handle, Object subject, Supplier<List<T>> scan) {
        Seen now = new Seen(
                handle.select("select cast(pg_current_snapshot() as text)")
                        .mapTo(String.class)
                        .one(),
                subject);
        if (now.equals(empty)) {
            return List.of();
        }
        List<T> found = scan.get();
        empty = found.isEmpty() ? now : null;
        return found;
    }
}
