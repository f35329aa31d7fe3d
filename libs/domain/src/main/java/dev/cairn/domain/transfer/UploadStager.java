package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.domain.transfer.ImportStagingRepository.Chunk;
import dev.cairn.domain.transfer.ImportStagingRepository.Staged;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemSink;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.formats.export.SkippedItem;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Redacts and stores an upload's items in chunks as they are read. Nothing is visible until the import's job applies
 * them.
 */
final class UploadStager implements ItemSink {
    /** The most items in a chunk. The job applies one chunk in each step, and other users' jobs can run in between. */
    private static final int CHUNK_ITEMS = 64;

    private static final int CHUNK_CHARS = 256 * 1024;

    /** An upload with more characters than this counts as large: computing its vectors takes too long to wait for. */
    private static final int LARGE_CHARS = 512 * 1024;

    private final long id;
    private final ImportStagingRepository staging;
    private final ItemTransferRegistry transfers;
    private final KeyedHash hash;
    private final List<Staged> items = new ArrayList<>();
    private final List<SkippedItem> skips = new ArrayList<>();
    private long chars;
    private long allChars;
    private int chunks;
    private String digest = "";

    UploadStager(long id, ImportStagingRepository staging, ItemTransferRegistry transfers, KeyedHash hash) {
        this.id = id;
        this.staging = staging;
        this.transfers = transfers;
        this.hash = hash;
    }

    @Override
    public void take(int line, ExportItem item) {
        ExportItem clean;
        try {
            clean = transfers.of(item.getClass()).clean(item);
        } catch (CairnException refusal) {
            skip(SkippedItem.of(line, item.type(), refusal));
            return;
        }
        String json = Json.write(clean);
        digest = HexFormat.of().formatHex(hash.of(digest, json));
        items.add(new Staged(line, clean));
        chars += json.length();
        allChars += json.length();
        if (items.size() >= CHUNK_ITEMS || chars >= CHUNK_CHARS) {
            flush();
        }
    }

    @Override
    public void skip(SkippedItem skip) {
        skips.add(skip);
        if (skips.size() >= CHUNK_ITEMS) {
            flush();
        }
    }

    /** Stores a notes file as a single chunk, since it is compared as a whole with its previous import. */
    void take(NotesFile file) {
        digest = HexFormat.of().formatHex(hash.of(digest, Json.write(file)));
        staging.add(id, ++chunks, new Chunk(List.of(), file));
    }

    void flush() {
        if (!items.isEmpty()) {
            staging.add(id, ++chunks, new Chunk(items, null));
        }
        staging.skip(id, skips);
        items.clear();
        skips.clear();
        chars = 0;
    }

    boolean isLarge() {
        return allChars > LARGE_CHARS;
    }

    int chunks() {
        return chunks;
    }

    /** Returns a hash that is equal for two uploads of the same items. */
    String digest() {
        return digest;
    }
}
