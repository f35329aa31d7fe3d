package dev.cairn.domain.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** Uploads that wait for their job: their redacted chunks, and what was left out of them. */
@Singleton
public class ImportStagingRepository {
    private final Database database;

    private final ArchiveCipher seal;

    ImportStagingRepository(Database database, ArchiveCipher seal) {
        this.seal = seal;
        this.database = database;
    }

    /** An item with its line in the upload. */
    public record Staged(int line, ExportItem item) {}

    /** Some items of an export, or a whole notes file. */
    public record Chunk(List<Staged> items, @Nullable NotesFile notes) {}

    public long open(long spaceId) {
        return database.one(Long.class, "insert into imports (space_id) values (?) returning id", spaceId);
    }

    public void add(long upload, int number, Chunk chunk) {
        database.update(
                "insert into import_chunks select id, ?, space_id, ? from imports where id = ?",
                number,
                seal.hide(Json.write(chunk)),
                upload);
    }

    /** Needs the transaction that queues the job. */
    public void accept(long upload, Job job) {
        database.update("update imports set job_id = ? where id = ?", job.id(), upload);
    }

    public void discardUnlessAccepted(long upload) {
        database.update("delete from imports where id = ? and job_id is null", upload);
    }

    /** Deletes the uploads whose gateway stopped before they were complete, and says how many. */
    public int pruneAbandoned(Duration age) {
        return database.update(
                "delete from imports where job_id is null and created_at < now() - make_interval(secs => ?)",
                age.toSeconds());
    }

    public Optional<Chunk> chunk(long upload, int number) {
        return database.find(
                        String.class,
                        "select body from import_chunks where import_id = ? and number = ?",
                        upload,
                        number)
                .map(body -> Json.read(seal.reveal(body), Chunk.class));
    }

    public int applied(long upload) {
        return database.one(Integer.class, "select applied from imports where id = ?", upload);
    }

    public void markApplied(long upload, int number) {
        database.execute(sql -> {
            sql.execute("delete from import_chunks where import_id = ? and number = ?", upload, number);
            sql.execute("update imports set applied = ? where id = ?", number, upload);
        });
    }

    public List<Long> unindexed(long upload) {
        return database.list(Long.class, "select unnest(unindexed) from imports where id = ?", upload);
    }

    public void setUnindexed(long upload, Collection<Long> sessionIds) {
        database.execute(sql -> sql.createUpdate("update imports set unindexed = :ids where id = :id")
                .bindArray("ids", Long.class, sessionIds)
                .bind("id", upload)
                .execute());
    }

    public void skip(long upload, List<SkippedItem> skips) {
        database.execute(sql -> {
            PreparedBatch batch = sql.prepareBatch(
                    "insert into import_skips (import_id, line, type, code, reason) values (?, ?, ?, ?, ?)");
            skips.forEach(skip -> batch.add(upload, skip.line(), skip.type(), skip.code(), skip.reason()));
            batch.execute();
        });
    }

    public long skipped(long upload) {
        return database.one(Long.class, "select count(*) from import_skips where import_id = ?", upload);
    }

    /** Empty for a job that is no import. */
    public Page<SkippedItem> skips(Job job, PageRequest page) {
        List<Map.Entry<Long, SkippedItem>> rows =
                database.query(sql -> sql.select("""
                        select s.* from import_skips s join imports i on i.id = s.import_id
                        where i.job_id = ? and s.id > ? order by s.id limit ?
                        """, job.id(), page.after(), page.limit() + 1)
                        .map((row, context) -> Map.entry(
                                row.getLong("id"),
                                new SkippedItem(
                                        row.getInt("line"),
                                        row.getString("type"),
                                        row.getString("code"),
                                        row.getString("reason"))))
                        .list());
        return Page.of(rows, page.limit(), Map.Entry::getKey)
                .map(entries -> entries.stream().map(Map.Entry::getValue).toList());
    }
}
