package dev.cairn.domain.erasure;

import dev.cairn.core.erasure.ErasureBounds;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores each erasure job's request. This is the only place that holds the words to erase, and only until the job ends;
 * a preview's request stays until it is confirmed.
 */
@Singleton
class ErasureRequestRepository {
    public static final String JOB_KIND = "erasure";

    /**
     * One erasure request.
     *
     * @param description what to erase, in the user's words; null if there is none, or once it has been resolved
     * @param byPerson whether a person asked, which allows more than a narrow match in the personal space
     * @param everything whether to erase the whole of the one scope in {@code reach}
     * @param askIfWide whether to stop at a preview if the request matches a lot
     * @param readable the names of the caller's spaces by id, to say where else matches remain
     */
    public record Order(
            ErasureBounds reach,
            ErasureTarget target,
            @Nullable String description,
            boolean dryRun,
            boolean byPerson,
            boolean askIfWide,
            boolean everything,
            Map<Long, String> readable,
            Done done) {
        public Order {
            readable = Objects.requireNonNullElse(readable, Map.of());
        }

        public NewJob work() {
            return new NewJob(
                    JOB_KIND,
                    description == null ? Stage.ERASING : Stage.RESOLVING,
                    "erasure:" + reach.userId(),
                    Map.of());
        }

        /** With what the description turned out to mean, and what only a person can judge. */
        public Order resolved(ErasureTarget more, List<String> candidates, @Nullable String note) {
            return new Order(
                    reach,
                    target.and(more),
                    null,
                    dryRun,
                    byPerson,
                    askIfWide,
                    everything,
                    readable,
                    new Done(0, 0, List.of(), List.of(), List.of(), Map.of(), candidates, note));
        }

        public Order with(Done now) {
            return new Order(reach, target, description, dryRun, byPerson, askIfWide, everything, readable, now);
        }

        public Order upTo(PreviewCutoff horizon) {
            return new Order(
                    reach.upTo(horizon), target, description, dryRun, byPerson, askIfWide, everything, readable, done);
        }
    }

    /**
     * What the job has done so far.
     *
     * @param afterTurn the last turn that a round in several parts has dealt with; 0 between rounds
     * @param named the wordings of the memories that the target named, which the next scan looks for in turns too
     * @param echoes those of every memory and sentence that has gone, which it looks for wherever copies are kept
     */
    public record Done(
            int rounds,
            long afterTurn,
            List<MemoryId> memories,
            List<String> named,
            List<String> echoes,
            Map<String, Integer> counts,
            List<String> candidates,
            @Nullable String note) {
        public static final Done NOTHING = new Done(0, 0, List.of(), List.of(), List.of(), Map.of(), List.of(), null);
    }

    private final Database database;
    private final ArchiveCipher seal;

    ErasureRequestRepository(Database database, ArchiveCipher seal) {
        this.database = database;
        this.seal = seal;
    }

    public void save(Job job, Order order) {
        database.update("""
                insert into erasure_orders values (?, ?, ?) on conflict (job_id) do update set body = excluded.body
                """, job.id(), job.spaceId(), seal.hide(Json.write(order)));
    }

    public Order of(Job job) {
        return database.find(String.class, "select body from erasure_orders where job_id = ?", job.id())
                .map(json -> Json.read(seal.reveal(json), Order.class))
                .orElseThrow(() -> CairnException.notFound(
                        "request_cleared", "This request's words are no longer kept; send it again."));
    }

    public void clear(Job job) {
        database.update("delete from erasure_orders where job_id = ?", job.id());
    }

    /** Removes and returns a preview's request, so that it can be confirmed only once. */
    public Optional<Order> take(Job preview) {
        return database.find(String.class, "delete from erasure_orders where job_id = ? returning body", preview.id())
                .map(json -> Json.read(seal.reveal(json), Order.class));
    }

    /** The user's open previews may hold words that this job has erased. Those that wait for a person stay. */
    public void clearPreviews(Job job) {
        database.update("""
                delete from erasure_orders o using jobs j
                where j.id = o.job_id and o.space_id = ? and j.status = 'succeeded'
                  and not exists (select from forget_requests where preview_id = j.id)
                """, job.spaceId());
    }
}
