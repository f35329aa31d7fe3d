package dev.cairn.domain.status;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.search.index.IndexCoverage;
import dev.cairn.search.index.IndexStatus;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Reports the state of the index in the shape of EvolvMem's {@code context_status}. Cairn has one index, so its two
 * pairs of flags are always equal.
 */
@Singleton
public class ContextStatusService {
    /**
     * The reply to {@code context_status}. {@code projectionLag} is the number of index entries that have no vector
     * yet.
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

    private final IndexStatus index;
    private final SpaceCountRepository spaces;

    ContextStatusService(IndexStatus index, SpaceCountRepository spaces) {
        this.index = index;
        this.spaces = spaces;
    }

    public ContextStatus of(Visibility visibility) {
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
}
