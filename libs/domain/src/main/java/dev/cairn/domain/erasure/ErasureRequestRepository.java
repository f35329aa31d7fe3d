package dev.cairn.domain.erasure;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.Optional;

/**
 * Stores each erasure job's request. This is the only place that holds the words to erase, and only until the job ends;
 * a preview's request stays until it is confirmed.
 */
@Singleton
class ErasureRequestRepository {

    private final Database database;
    private final ArchiveCipher cipher;

    ErasureRequestRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
    }

    public void save(Job job, AcceptedErasure erasure) {
        database.update("""
                insert into erasure_orders values (?, ?, ?) on conflict (job_id) do update set body = excluded.body
                """, job.id(), job.spaceId(), cipher.hide(Json.write(erasure)));
    }

    public AcceptedErasure of(Job job) {
        return database.find(String.class, "select body from erasure_orders where job_id = ?", job.id())
                .map(json -> Json.read(cipher.reveal(json), AcceptedErasure.class))
                .orElseThrow(() -> CairnException.notFound(
                        "request_cleared", "This request's words are no longer kept; send it again."));
    }

    public void clear(Job job) {
        database.update("delete from erasure_orders where job_id = ?", job.id());
    }

    /** Removes and returns a preview's request, so that it can be confirmed only once. */
    public Optional<AcceptedErasure> take(Job preview) {
        return database.find(String.class, "delete from erasure_orders where job_id = ? returning body", preview.id())
                .map(json -> Json.read(cipher.reveal(json), AcceptedErasure.class));
    }

    /**
     * Deletes the stored requests of the user's unconfirmed previews, because they may contain words that this job has
     * erased. It keeps a preview of an agent's erasure that is queued for a person to answer.
     */
    public void clearPreviews(Job job) {
        database.update("""
                delete from erasure_orders o using jobs j
                where j.id = o.job_id and o.space_id = ? and j.status = 'succeeded'
                  and not exists (select from forget_requests where preview_id = j.id)
                """, job.spaceId());
    }
}
