package dev.cairn.store.transfer;

import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceKeys;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which row each imported item became. An item is named by its type and whatever tells it from others of its origin. */
@Singleton
public class ImportMarks {
    private final Database database;
    private final SpaceKeys keys;

    ImportMarks(Database database, SpaceKeys keys) {
        this.database = database;
        this.keys = keys;
    }

    public Optional<String> find(long spaceId, ImportJob job, List<String> name) {
        return database.query(sql -> sql.select(
                        "select row_id from imported_items where space_id = ? and mark = ? and (import_id is null or import_id = ?)",
                        spaceId,
                        mark(spaceId, job, name),
                        job.upload())
                .mapTo(String.class)
                .findFirst());
    }

    public void put(long spaceId, ImportJob job, List<String> name, String rowId) {
        database.execute(sql -> sql.execute(
                "insert into imported_items values (?, ?, ?, case when ? then ? end) on conflict do nothing",
                spaceId,
                mark(spaceId, job, name),
                rowId,
                job.dryRun(),
                job.upload()));
    }

    private byte[] mark(long spaceId, ImportJob job, List<String> name) {
        return keys.hash(spaceId)
                .of(Stream.concat(Stream.of("import", job.origin()), name.stream())
                        .toArray(String[]::new));
    }
}
