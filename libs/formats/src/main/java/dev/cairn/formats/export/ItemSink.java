package dev.cairn.formats.export;

/** Receives the items of an upload, and those that were skipped, in order. */
public interface ItemSink {
    void take(int line, ExportItem item);

    void skip(SkippedItem skip);
}
