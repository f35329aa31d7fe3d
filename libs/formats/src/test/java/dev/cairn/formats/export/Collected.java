package dev.cairn.formats.export;

import java.util.ArrayList;
import java.util.List;

/** All that a reader gave. */
record Collected(List<ExportItem> items, List<SkippedItem> skips) implements ItemSink {
    Collected() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    @Override
    public void take(int line, ExportItem item) {
        items.add(item);
    }

    @Override
    public void skip(SkippedItem skip) {
        skips.add(skip);
    }
}
