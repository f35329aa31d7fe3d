package dev.cairn.formats.export;

/** Takes what a reader makes of an upload, in order. */
public interface ItemSink {
    void take(int line, ExportItem item);

    void skip(SkippedItem skip);
}
