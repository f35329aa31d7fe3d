package dev.cairn.domain.transfer;

import dev.cairn.formats.export.ExportItem;
import java.util.List;

/** Brings one type of item into a space. It refuses an item by throwing CairnException, before it has written any of it. */
public interface ItemImporter<T extends ExportItem> {
    /** What became of an item, or would have in a dry run. */
    enum Outcome {
        ADDED,
        UPDATED,
        UNCHANGED
    }

    Class<T> type();

    /** Does the slow work for a chunk's items of its type, with no transaction open. */
    default void prepare(List<T> items, ImportStep step) {}

    Outcome apply(T item, ImportStep step);
}
