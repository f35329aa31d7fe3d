package dev.cairn.domain.spi;

import dev.cairn.formats.export.ExportItem;
import java.util.List;
import java.util.function.Consumer;
import org.jdbi.v3.core.generic.GenericTypes;

/**
 * Exports and imports one type of item, such as a memory or a project. To refuse an imported item, a method throws
 * CairnException before it has written any part of that item.
 */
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

    /** Passes every item of this type that the request covers to {@code out}. */
    void export(ExportRequest request, Consumer<ExportItem> out);

    /** Checks an uploaded item against the same limits as a direct write, and redacts it. */
    T clean(T item);

    /** Does slow work, such as embedding, before these items are passed to {@link #apply}. No transaction is open. */
    default void prepare(List<T> items, ImportStepContext step) {}

    Outcome apply(T item, ImportStepContext step);
}
