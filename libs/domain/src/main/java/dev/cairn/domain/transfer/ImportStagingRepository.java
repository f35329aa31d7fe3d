package dev.cairn.domain.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Times;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.jobs.Job;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * Stores files that were uploaded for import, as redacted chunks, until a job applies them. It also records which items
 * each import skipped.
 */
@Singleton
public class ImportStagingRepository implements PanacheRepository<ImportEntity> {
    private final Database database;

    private final ArchiveCipher cipher;

    ImportStagingRepository(Database database, ArchiveCipher cipher) {
        this.cipher = cipher;
        this.database = database;
    }

    /** An item, with its line number in the uploaded file. */
    public record Staged(int line, ExportItem item) {}

    /** The data for one step of an import: some items of an export, or a whole notes file. */
    public record Chunk(List<Staged> items, @Nullable NotesFile notes) {}

    /** How far an import has got: the last applied chunk, and the sessions whose new turns are still to be indexed. */
    record Progress(int applied, List<Long> unindexed) {}

    @Transactional
    long open(long spaceId) {
        ImportEntity upload = new ImportEntity();
        upload.spaceId = spaceId;
        persistAndFlush(upload);
        return upload.id;
    }

    public void add(long upload, int number, Chunk chunk) {
        String insert = "insert into import_chunks select id, ?, space_id, ? from imports where id = ?";
        database.update(insert, number, cipher.hide(Json.write(chunk)), upload);
    }

    /** Links the upload to its job, in the transaction that queues the job. */
    void accept(long upload, Job job) {
        update("jobId = ?1 where id = ?2", job.id(), upload);
    }

    @Transactional
    void discardUnlessAccepted(long upload) {
        delete("id = ?1 and jobId is null", upload);
    }

    /**
     * Deletes the uploads older than {@code age} that never got a job, as when the gateway stopped halfway. Returns how
     * many it deleted.
     */
    @Transactional
    public int pruneAbandoned(Duration age) {
        return (int) delete("jobId is null and createdAt < ?1", Times.now().minus(age));
    }

    public Optional<Chunk> chunk(long upload, int number) {
        String query = "select body from import_chunks where import_id = ? and number = ?";
        return database.find(String.class, query, upload, number)
                .map(body -> Json.read(cipher.reveal(body), Chunk.class));
    }

    @Transactional
    Progress progress(long upload) {
        ImportEntity row = findByIdOptional(upload).orElseThrow();
        return new Progress(row.applied, List.copyOf(row.unindexed));
    }

    /** Records that the chunk has been applied, and deletes it. Call this in the transaction that applied the chunk. */
    public void markApplied(long upload, int number) {
        database.update("delete from import_chunks where import_id = ? and number = ?", upload, number);
        findById(upload).applied = number;
    }

    void setUnindexed(long upload, Collection<Long> sessionIds) {
        findById(upload).unindexed = List.copyOf(sessionIds);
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

    /** Lists the items that an import skipped. The page is empty for any other kind of job. */
    public Page<SkippedItem> skips(Job job, PageRequest page) {
        RowMapper<SkippedItem> items = SqlTypes.rows(SkippedItem.class);
        List<Map.Entry<Long, SkippedItem>> rows =
                database.query(sql -> sql.select("""
                        select s.* from import_skips s join imports i on i.id = s.import_id
                        where i.job_id = ? and s.id > ? order by s.id limit ?
                        """, job.id(), page.after(), page.limit() + 1)
                        .map((row, context) -> Map.entry(row.getLong("id"), items.map(row, context)))
                        .list());
        return Page.of(rows, page.limit(), Map.Entry::getKey)
                .map(entries -> entries.stream().map(Map.Entry::getValue).toList());
    }
}
