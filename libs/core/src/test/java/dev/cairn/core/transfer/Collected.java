package dev.cairn.core.transfer;

import java.util.ArrayList;
import java.util.List;

/** All that a reader gave. */
record Collected(List<ExportItem> items, List<Skip> skips) implements ItemSink {
    Collected() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    @Override
    public void take(int line, ExportItem item) {
        items.add(item);
    }

    @Override
    public void skip(Skip skip) {
        skips.add(skip);
    }
}
