package dev.cairn.domain.upkeep;

import dev.cairn.core.error.ExceptionLogFormatter;
import dev.cairn.core.memory.Memory;
import dev.cairn.domain.jobs.IdempotencyService;
import dev.cairn.domain.memories.MemoryEditor;
import dev.cairn.domain.transfer.ImportStagingRepository;
import dev.cairn.store.Database;
import dev.cairn.store.jobs.JobRepository;
import dev.cairn.store.jobs.JobSettings;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import org.jboss.logging.Logger;

/** Runs the routine clean-ups. Each works under row locks, so several replicas may run them at once. */
@Singleton
public class UpkeepService {
    private static final Logger LOG = Logger.getLogger(UpkeepService.class);
    private static final int BATCH = 500;
    private static final Duration LONGEST_UPLOAD = Duration.ofDays(1);

    private final Database database;
    private final MemoryRepository memories;
    private final MemoryEditor editor;
    private final JobRepository jobs;
    private final IdempotencyService keys;
    private final ImportStagingRepository uploads;
    private final JobSettings settings;

    UpkeepService(
            Database database,
            MemoryRepository memories,
            MemoryEditor editor,
            JobRepository jobs,
            IdempotencyService keys,
            ImportStagingRepository uploads,
            JobSettings settings) {
        this.uploads = uploads;
        this.database = database;
        this.memories = memories;
        this.editor = editor;
        this.jobs = jobs;
        this.keys = keys;
        this.settings = settings;
    }

    public void run() {
        perform("expired memories archived", this::archiveExpired);
        perform("finished jobs pruned", this::pruneJobs);
        perform("abandoned uploads deleted", () -> uploads.pruneAbandoned(LONGEST_UPLOAD));
    }

    /**
     * Archives expired memories. Search leaves out a memory from the moment that it expires, so this only changes its
     * status.
     */
    private int archiveExpired() {
        int archived = 0;
        List<Memory> expired;
        do {
            expired = memories.expired(BATCH);
            for (Memory memory : expired) {
                archived += database.inTransaction(() -> editor.archiveIfExpired(memory)) ? 1 : 0;
            }
        } while (expired.size() == BATCH);
        return archived;
    }

    /** Deletes old jobs. Idempotency keys are deleted first, so that no key refers to a job that is gone. */
    private int pruneJobs() {
        keys.prune(settings.retention());
        int pruned = 0;
        int batch;
        do {
            batch = jobs.prune(settings.retention(), BATCH);
            pruned += batch;
        } while (batch == BATCH);
        return pruned;
    }

    private static void perform(String what, IntSupplier duty) {
        try {
            int count = duty.getAsInt();
            if (count > 0) {
                LOG.infof("%d %s", count, what);
            }
        } catch (RuntimeException e) {
            LOG.warnf("No %s this time: %s", what, ExceptionLogFormatter.trace(e));
        }
    }
}
