package dev.cairn.ingest.transfer;

import dev.cairn.core.transfer.ExportItem;

/** Brings one type of item into a space. It refuses an item by throwing CairnException, before it has written any of it. */
interface ItemImporter<T extends ExportItem> {
    /** What became of an item, or would have in a dry run. */
    enum Outcome {
        ADDED,
        UPDATED,
        UNCHANGED
    }

    Class<T> type();

    /** Does slow work with no transaction open. */
    default void prepare(T item, ImportStep step) {}

    Outcome apply(T item, ImportStep step);
}
