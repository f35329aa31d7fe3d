package dev.cairn.domain.spi;

import dev.cairn.formats.export.ExportItem;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.generic.GenericTypes;

/** Exports and imports one type of item. To refuse an item, it throws CairnException before writing any of it. */
public interface ItemTransfer<T extends ExportItem> {
    /** What the import did with an item, or would have done in a dry run. */
    enum Outcome {
        ADDED,
        UPDATED,
        UNCHANGED
    }

    @SuppressWarnings("unchecked")
    default Class<T> type() {
        return (Class<T>) GenericTypes.findGenericParameter(getClass(), ItemTransfer.class)
                .orElseThrow();
    }

    /** Passes on every item of this type that the request covers. */
    void export(ExportRequest request, Consumer<ExportItem> out);

    /** Checks an uploaded item against the same limits as a direct write, and redacts it. */
    T clean(T item);

    /** Does the slow work for a chunk's items of its type, with no transaction open. */
    default void prepare(List<T> items, ImportStep step) {}

    Outcome apply(T item, ImportStep step);
}
