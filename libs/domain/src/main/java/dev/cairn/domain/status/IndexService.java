package dev.cairn.domain.status;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatusReader;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the state of the search index, and rebuilds it. */
@Singleton
public class IndexService {
    /**
     * The priority of a rebuild's job. It runs after the same user's new writes, because someone is waiting for those.
     */
    private static final int REBUILD_PRIORITY = 10;

    /**
     * The reply to the {@code context_status} tool, in the format of EvolvMem, another memory server whose tools Cairn
     * offers. That format reports on two vector indexes, "context" and "legacy". Cairn has one, so both get the same
     * values. {@code projectionLag} is the number of index entries that have no vector yet.
     */
    public record ContextStatus(
            String mode,
            String adapter,
            boolean ready,
            Map<String, Long> statusCounts,
            long mappingCount,
            long projectionLag,
            boolean contextVectorReady,
            boolean contextVectorDirty,
            boolean legacyVectorReady,
            boolean legacyVectorDirty,
            List<String> diagnostics,
            List<String> reasonCodes) {}

    private final IndexStatusReader index;
    private final SpaceCountRepository spaces;
    private final JobService jobs;

    IndexService(IndexStatusReader index, SpaceCountRepository spaces, JobService jobs) {
        this.index = index;
        this.spaces = spaces;
        this.jobs = jobs;
    }

    public ContextStatus contextStatus(Visibility visibility) {
        IndexCoverage coverage = index.of(visibility);
        SpaceCounts counts = spaces.counts(visibility);
        Map<String, Long> byStatus = new TreeMap<>(Map.of(
                MemoryStatus.ACTIVE.label(), counts.memories(),
                MemoryStatus.CANDIDATE.label(), counts.candidates(),
                MemoryStatus.ARCHIVED.label(), counts.archived(),
                MemoryStatus.DELETED.label(), counts.deleted()));
        boolean vectors = coverage.model() != null;
        boolean dirty = coverage.pending() > 0;
        List<String> reasons = new ArrayList<>();
        if (coverage.problem() != null) {
            reasons.add("embedding_model_unavailable");
        }
        if (dirty) {
            reasons.add("vectors_pending");
        }
        if (!coverage.relevanceFloor()) {
            reasons.add("no_relevance_floor");
        }
        return new ContextStatus(
                "primary",
                "cairn",
                true,
                byStatus,
                byStatus.values().stream().mapToLong(count -> count).sum(),
                coverage.pending(),
                vectors,
                dirty,
                vectors,
                dirty,
                Stream.ofNullable(coverage.problem()).toList(),
                reasons);
    }

    /** Queues a job that indexes a space again. The caller must administer the space. */
    public Job rebuild(Caller caller, @Nullable String spaceName) {
        Space space = caller.administered(spaceName);
        return jobs.enqueue(
                caller,
                space,
                new NewJob(
                        "reindex",
                        Stage.REINDEXING,
                        "reindex:" + space.id(),
                        REBUILD_PRIORITY,
                        Map.of("space_id", space.id())));
    }
}
