package dev.cairn.domain.memories;

import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stores an imported memory with its history. It fires no change events, because the changes are old. Callers hold a
 * transaction and the scope's lock, and have put each version through the admission gate.
 */
@Singleton
class ImportedMemoryWriter {
    private final MemoryRepository memories;
    private final VersionRepository versions;
    private final EvidenceRepository evidenceRepository;
    private final ReviewRepository reviews;
    private final MemoryTransferRepository rows;
    private final MemoryIndexer indexer;
    private final MemoryWriter memoryWriter;
    private final AuditLog audit;

    ImportedMemoryWriter(
            MemoryRepository memories,
            VersionRepository versions,
            EvidenceRepository evidenceRepository,
            ReviewRepository reviews,
            MemoryTransferRepository rows,
            MemoryIndexer indexer,
            MemoryWriter memoryWriter,
            AuditLog audit) {
        this.memories = memories;
        this.versions = versions;
        this.evidenceRepository = evidenceRepository;
        this.reviews = reviews;
        this.rows = rows;
        this.indexer = indexer;
        this.memoryWriter = memoryWriter;
        this.audit = audit;
    }

    /**
     * One version of an imported memory: as the file gives it ({@code state}), as it will be stored ({@code draft}),
     * and its embedding, if any.
     */
    public record ImportedVersion(MemoryItem.State state, Draft draft, Optional<Embedding> embedding) {}

    /**
     * Stores the memory with its versions. If {@code doubt} is not null, the memory is held for review for that reason.
     */
    public MemoryId store(
            ScopeRef scopeRef,
            MemoryItem item,
            List<ImportedVersion> imported,
            @Nullable ReviewReason doubt,
            boolean decidedByPerson) {
        MemoryItem.Lifecycle lifecycle = item.standing();
        long author = Objects.requireNonNull(imported.get(0).draft().actor().userId());
        MemoryStatus status = doubt == null ? item.status() : MemoryStatus.CANDIDATE;
        MemoryId id = memories.insert(
                scopeRef,
                Objects.requireNonNull(item.key()),
                lifecycle == null || !lifecycle.keyMadeUp(),
                status,
                item.confidence());
        List<Version> written = imported.stream()
                .map(version -> write(scopeRef, id, version, author))
                .toList();
        for (int index = 0; index < written.size(); index++) {
            rows.setTimes(written.get(index), imported.get(index).state());
        }
        if (status == MemoryStatus.ARCHIVED || status == MemoryStatus.DELETED) {
            memories.setStatus(
                    id,
                    status,
                    lifecycle == null || lifecycle.retiredAt() == null ? Times.now() : lifecycle.retiredAt());
        }
        if (lifecycle != null) {
            rows.setLifecycle(id, lifecycle, author);
        }
        if (decidedByPerson) {
            memories.markDecidedByPerson(id);
        }
        if (doubt != null) {
            reviews.add(memoryWriter.read(scopeRef, id), doubt);
        }
        audit.record(scopeRef.spaceId(), author, "memory.imported", id);
        return id;
    }

    private Version write(ScopeRef scopeRef, MemoryId id, ImportedVersion imported, long author) {
        Draft draft = imported.draft();
        Version version = versions.append(scopeRef, id, draft.claim(), draft.completeness(), draft.validFrom(), author);
        evidenceRepository.add(version, draft.evidence());
        indexer.index(scopeRef, version, imported.embedding());
        return version;
    }
}
