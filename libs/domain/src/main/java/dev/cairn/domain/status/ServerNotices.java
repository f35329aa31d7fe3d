package dev.cairn.domain.status;

import dev.cairn.core.error.CairnException;
import dev.cairn.search.Retrieval;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.jobs.JobCounts;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the notices that say which parts of the server are degraded or behind. Details that name the server's files
 * are shown only to admins.
 */
@Singleton
class ServerNotices {
    /**
     * Pending jobs get a notice once there are this many, or the oldest is {@link #BACKLOG_SECONDS} old. A smaller
     * backlog would be gone before anyone read about it.
     */
    private static final int BACKLOG_JOBS = 20;

    private static final int BACKLOG_SECONDS = 10;
    private static final int BACKLOG_VECTORS = 200;

    private final DiskSpace disk;
    private final JobCounts jobCounts;
    private final List<NoticeSource> sources;
    private final Retrieval retrieval;

    ServerNotices(DiskSpace disk, JobCounts jobCounts, @All List<NoticeSource> sources, Retrieval retrieval) {
        this.disk = disk;
        this.jobCounts = jobCounts;
        this.sources = sources;
        this.retrieval = retrieval;
    }

    List<String> of(boolean admin, SpaceCountRepository.Backlog jobs, IndexCoverage index) {
        List<String> notices = new ArrayList<>();
        if (disk.isFull() || jobCounts.anyWaitsForDisk()) {
            String where = disk.folder()
                    .filter(folder -> admin)
                    .map(folder -> " (" + folder + ")")
                    .orElse("");
            notices.add("The database's disk is full" + where
                    + ". Free some space; accepted writes then resume by themselves.");
        }
        sources.forEach(source -> source.notice().ifPresent(notices::add));
        long waiting = jobs.queued() + jobs.running() + jobs.retrying();
        Long seconds = jobs.oldestSeconds();
        if (seconds != null && (waiting >= BACKLOG_JOBS || seconds >= BACKLOG_SECONDS)) {
            notices.add("There is a backlog: " + waiting
                    + (waiting == 1
                            ? " of your jobs is unfinished, for "
                            : " of your jobs are unfinished, the oldest for ")
                    + seconds + " s. What they hold is stored, and may not be searchable yet.");
        }
        if (index.problem() == null && index.pending() >= BACKLOG_VECTORS) {
            notices.add("There is a backlog of " + index.pending()
                    + " vectors. Until it is done, search by meaning may miss things.");
        }
        try {
            Retrieval.MissingModels missing = retrieval.missingModels();
            // Skip this notice if the index reports a problem with the model, because the status report already shows
            // that.
            if (missing.embedder() != null && index.problem() == null) {
                notices.add("Keyword search only, for now: the embedding model " + index.wantedModel()
                        + " has not loaded." + (admin ? " " + missing.embedder() : ""));
            }
            if (missing.reranker() != null) {
                notices.add("Search is not reranked, for now: the reranker model has not loaded."
                        + (admin ? " " + missing.reranker() : ""));
            }
        } catch (CairnException unreachable) {
            notices.add(unreachable.detail());
        }
        return notices;
    }
}
