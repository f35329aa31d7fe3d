package dev.cairn.cli.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Times;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.ExportItem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes another program's data in Cairn's import format, one JSON item to a line. The server reports problems by line
 * number, so this class remembers which file or row each line came from.
 */
final class ImportWriter {
    /** An item that was not imported, named as in the source. */
    record Skipped(String item, String code, String reason) {}

    private final Consumer<String> out;
    private final List<String> names = new ArrayList<>();
    private final List<Skipped> skipped = new ArrayList<>();

    /**
     * Writes the header line, with an export time. That time makes the server require the closing line from {@link
     * #end}, so an upload that is cut short imports nothing.
     */
    ImportWriter(String origin, Consumer<String> out) {
        this.out = out;
        line(
                "header",
                Json.write(new ExportHeader(ExportHeader.FORMAT, ExportHeader.VERSION, origin, Times.now(), null)));
    }

    /** Turns another program's key into Cairn's. A key of digits alone gets a prefix, or it would be taken for an id. */
    static String memoryKey(String key) {
        return key.matches("\\d+") ? "entry-" + key : key;
    }

    void add(String name, ExportItem item) {
        line(name, Json.write(item));
    }

    void skip(String name, String code, String reason) {
        skipped.add(new Skipped(name, code, reason));
    }

    /** Reads one item. If the item is invalid, it is recorded as skipped and the import continues. */
    void attempt(String name, Runnable reading) {
        try {
            reading.run();
        } catch (CairnException refusal) {
            skip(name, refusal.code(), refusal.detail());
        }
    }

    void end() {
        line("end", ExportHeader.END);
    }

    String nameOf(int line) {
        return names.get(line - 1);
    }

    List<Skipped> skipped() {
        return skipped;
    }

    private void line(String name, String json) {
        names.add(name);
        out.accept(json + "\n");
    }
}
