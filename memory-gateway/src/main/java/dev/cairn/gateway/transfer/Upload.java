package dev.cairn.gateway.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.notes.NotesFile;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.transfer.ExportItem;
import dev.cairn.core.transfer.ItemSink;
import dev.cairn.core.transfer.Skip;
import dev.cairn.store.transfer.ImportStaging;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Stages one upload's items as they are read, redacted, in chunks. Nothing sees them until a job is given them. */
final class Upload implements ItemSink {
    /** A chunk is one step of the job, after which another user's job gets the slot. */
    private static final int CHUNK_ITEMS = 64;

    private static final int CHUNK_CHARS = 256 * 1024;

    private final long id;
    private final ImportStaging staging;
    private final ItemCleaner cleaner;
    private final KeyedHash hash;
    private final List<ImportStaging.Staged> items = new ArrayList<>();
    private final List<Skip> skips = new ArrayList<>();
    private long chars;
    private int chunks;
    private String digest = "";

    Upload(long id, ImportStaging staging, ItemCleaner cleaner, KeyedHash hash) {
        this.id = id;
        this.staging = staging;
        this.cleaner = cleaner;
        this.hash = hash;
    }

    @Override
    public void take(int line, ExportItem item) {
        ExportItem clean;
        try {
            clean = cleaner.clean(item);
        } catch (CairnException refusal) {
            skip(Skip.of(line, item.type(), refusal));
            return;
        }
        String json = Json.write(clean);
        digest = HexFormat.of().formatHex(hash.of(digest, json));
        items.add(new ImportStaging.Staged(line, clean));
        chars += json.length();
        if (items.size() >= CHUNK_ITEMS || chars >= CHUNK_CHARS) {
            flush();
        }
    }

    @Override
    public void skip(Skip skip) {
        skips.add(skip);
        if (skips.size() >= CHUNK_ITEMS) {
            flush();
        }
    }

    /** A notes file is one chunk, since it is compared with its last edition as a whole. */
    void take(NotesFile file) {
        digest = HexFormat.of().formatHex(hash.of(digest, Json.write(file)));
        staging.add(id, ++chunks, new ImportStaging.Chunk(List.of(), file));
    }

    void flush() {
        if (!items.isEmpty()) {
            staging.add(id, ++chunks, new ImportStaging.Chunk(items, null));
        }
        staging.skip(id, skips);
        items.clear();
        skips.clear();
        chars = 0;
    }

    int chunks() {
        return chunks;
    }

    /** The same for two uploads of the same items. */
    String digest() {
        return digest;
    }
}
