package dev.cairn.domain.spi;

import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Records which database row each imported item became, so that importing the item again adds nothing. Such a record is
 * called a mark. It is looked up by a {@code name}, which is usually the item's type and its ref (its id in the import
 * file).
 */
@Singleton
public class ImportedItemRepository {
    private final Database database;
    private final SpaceHashKeyRepository keys;

    ImportedItemRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    public Optional<String> find(long spaceId, ImportJobInput job, List<String> name) {
        return database.find(String.class, """
                select row_id from imported_items
                where space_id = ? and mark = ? and (import_id is null or import_id = ?) limit 1
                """, spaceId, mark(spaceId, job, name), job.firstUpload());
    }

    /**
     * Maps each of these refs to the id of the row that it was imported as. Refs that were never imported, or only in a
     * dry run, are left out.
     */
    public Map<String, String> findAll(long spaceId, ImportJobInput job, String type, Collection<String> refs) {
        KeyedHash hash = keys.hash(spaceId);
        Map<String, String> byMark = new HashMap<>();
        refs.forEach(ref -> byMark.put(HexFormat.of().formatHex(hash.of("import", job.origin(), type, ref)), ref));
        return database.query(sql -> sql.createQuery("""
                        select given, row_id from unnest(:marks) given
                        join imported_items on space_id = :space and mark = decode(given, 'hex') and import_id is null
                        """)
                .bindArray("marks", String.class, byMark.keySet())
                .bind("space", spaceId)
                .map((row, context) ->
                        Map.entry(Objects.requireNonNull(byMark.get(row.getString("given"))), row.getString("row_id")))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /**
     * Records that the item called {@code name} became the row {@code rowId}.
     *
     * @param temporary true for a dry run, and for a value that an import keeps for its own later steps. Only this
     *     import, and the imports of files that were sent along with it, can see such a mark. It is deleted with the
     *     import job of the first of those files.
     */
    public void put(long spaceId, ImportJobInput job, List<String> name, String rowId, boolean temporary) {
        String insert = "insert into imported_items values (?, ?, ?, ?) on conflict do nothing";
        database.update(insert, spaceId, mark(spaceId, job, name), rowId, temporary ? job.firstUpload() : null);
    }

    public void remove(long spaceId, ImportJobInput job, List<String> name) {
        database.update(
                "delete from imported_items where space_id = ? and mark = ?", spaceId, mark(spaceId, job, name));
    }

    private byte[] mark(long spaceId, ImportJobInput job, List<String> name) {
        return keys.hash(spaceId)
                .of(Stream.concat(Stream.of("import", job.origin()), name.stream())
                        .toArray(String[]::new));
    }
}
