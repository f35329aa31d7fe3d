package dev.cairn.domain.memories;

import dev.cairn.core.archive.Span;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.PublicationRepository;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes every change to a memory, with its index entries and its audit entry. Callers hold a transaction and the
 * scope's lock, and pass a memory that they read under that lock. A publication (a memory that was published to a team
 * or to everyone) may be changed only by its author or an admin.
 */
@Singleton
public class MemoryWriter {
    private static final int KEY_DIGITS = 12;

    private final MemoryRepository memories;
    private final VersionRepository versions;
    private final EvidenceRepository evidenceRepository;
    private final ConflictReviewUpdater conflictReviews;
    private final PublicationRepository publications;
    private final ScopeRepository scopes;
    private final MemoryIndexer indexer;
    private final AuditLog audit;
    private final Event<MemoryChanged> changes;
    private final BulkMemoryRepository bulk;

    MemoryWriter(
            MemoryRepository memories,
            VersionRepository versions,
            EvidenceRepository evidenceRepository,
            ConflictReviewUpdater conflictReviews,
            PublicationRepository publications,
            ScopeRepository scopes,
            MemoryIndexer indexer,
            AuditLog audit,
            Event<MemoryChanged> changes,
            BulkMemoryRepository bulk) {
        this.bulk = bulk;
        this.memories = memories;
        this.versions = versions;
        this.evidenceRepository = evidenceRepository;
        this.conflictReviews = conflictReviews;
        this.publications = publications;
        this.scopes = scopes;
        this.indexer = indexer;
        this.audit = audit;
        this.changes = changes;
    }

    /** Takes the lock of the memory's scope, and reads the memory again under it. */
    public Memory lock(Memory memory) {
        scopes.lock(memory.scopeRef());
        // The memory's row is locked too. It may be a shared copy, and erasing the original deletes its copies without
        // taking their scope's lock.
        memories.hold(memory.id());
        Memory locked = read(memory.scopeRef(), memory.id());
        // The memory may have moved to another scope while this waited for the lock.
        return locked.scopeRef().equals(memory.scopeRef()) ? locked : lock(locked);
    }

    public boolean isPublication(Memory memory) {
        return publications.isPublication(memory.id());
    }

    /** Returns false if the memory is another user's publication and the actor is not an admin. */
    public boolean mayChange(Memory memory, Actor actor) {
        return actor.userId() == null || !publications.isClosedTo(memory.id(), actor.userId());
    }

    public void requireMaintainer(Memory memory, Actor actor) {
        if (!mayChange(memory, actor)) {
            throw CairnException.forbidden(
                    "author_required",
                    "Memory " + memory.id() + " is a publication, which only its author or an admin can change.");
        }
    }

    public Memory read(ScopeRef scopeRef, MemoryId id) {
        return memories.find(Visibility.ofSpace(scopeRef.spaceId()), id)
                .orElseThrow(() -> CairnException.notFound("memory_not_found", "The memory has been erased."));
    }

    /** Stores a new memory. A generated key is random, so that it reveals nothing about the content. */
    public Memory add(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding, MemoryStatus status) {
        String key = draft.key() != null
                ? draft.key()
                : "m-" + UUID.randomUUID().toString().replace("-", "").substring(0, KEY_DIGITS);
        MemoryId id = memories.insert(scopeRef, key, draft.key() != null, status, draft.confidence());
        append(scopeRef, id, draft.claim(), draft, embedding);
        return auditAndReread(scopeRef, id, draft.actor(), "memory.added");
    }

    /** Stores a new version. If it is dated before the current version, it only adds to the history. */
    public Memory revise(Memory memory, Draft draft, Optional<Embedding> embedding) {
        requireMaintainer(memory, draft.actor());
        Version previous = versionAt(memory, draft.validFrom()).orElse(memory.current());
        Claim claim = draft.over(previous.claim());
        Version version = append(memory.scopeRef(), memory.id(), claim, draft, embedding);
        if (claim.content().equals(previous.claim().content())) {
            evidenceRepository.add(version, spans(memory.scopeRef(), previous));
        }
        if (!draft.validFrom().isBefore(memory.current().validFrom())) {
            memories.setConfidence(memory.id(), draft.confidence());
            memories.markVerified(memory.id());
        }
        Memory after = auditAndReread(memory.scopeRef(), memory.id(), draft.actor(), "memory.revised");
        if (memory.status() == MemoryStatus.ACTIVE && !after.content().equals(memory.content())) {
            changes.fire(new MemoryChanged(memory, after, draft.actor()));
        }
        return after;
    }

    /** Records a new version that keeps the evidence of an earlier one. */
    public Memory restate(Memory memory, Version earlier, Claim claim, double confidence, Instant from, Actor actor) {
        Draft draft = Draft.of(claim, EnumSet.allOf(Draft.Field.class), confidence, from, actor)
                .citing(spans(memory.scopeRef(), earlier))
                .withCompleteness(earlier.completeness());
        return revise(memory, draft, Optional.empty());
    }

    /**
     * Records that a write repeated an existing version, without making a new one. The version gains the write's
     * evidence, unless the memory is a publication. If it is the current version, the memory counts as verified now.
     */
    public void reconfirm(Memory memory, Version version, Draft draft) {
        // A publication gets no evidence, or erasing a teammate's conversation would erase the publication too.
        if (!isPublication(memory)) {
            evidenceRepository.add(version, draft.evidence());
        }
        if (version.id() == memory.current().id()) {
            memories.markVerified(memory.id());
        }
    }

    /**
     * Ends the version that is valid at {@code time}, and archives the memory. If another version begins later, that
     * version and the memory's status are left unchanged.
     */
    public Memory retire(Memory memory, Instant time, Actor actor) {
        requireMaintainer(memory, actor);
        versions.end(memory.id(), time);
        return history(memory).stream().anyMatch(version -> version.validFrom().isAfter(time))
                ? auditAndReread(memory.scopeRef(), memory.id(), actor, "memory.ended")
                : setStatus(memory, MemoryStatus.ARCHIVED, time, actor);
    }

    /** Records that a version was never true. It stays in the history, with an empty validity period. */
    public void withdraw(Memory memory, Version version) {
        versions.end(memory.id(), version.validFrom());
    }

    /** Changes the status. For any status but active, {@code since} is when search stopped returning the memory. */
    public Memory setStatus(Memory memory, MemoryStatus status, Instant since, Actor actor) {
        requireMaintainer(memory, actor);
        if (status == MemoryStatus.ACTIVE
                && memories.activeWithKey(memory.scopeRef(), memory.key())
                        .filter(holder -> !holder.id().equals(memory.id()))
                        .isPresent()) {
            throw CairnException.conflict(
                    "key_in_use", "Another active memory of this scope has the same key; delete that one first.");
        }
        memories.setStatus(memory.id(), status, since);
        Memory after = auditAndReread(memory.scopeRef(), memory.id(), actor, "memory." + status.label());
        if (status == MemoryStatus.ARCHIVED || status == MemoryStatus.DELETED) {
            conflictReviews.onMemoryLeft(memory);
            if (memory.status() == MemoryStatus.ACTIVE) {
                changes.fire(new MemoryChanged(memory, after, actor));
            }
        }
        return after;
    }

    /**
     * Moves the memory and indexes each version in the new scope. Pending review items about it are withdrawn, and
     * those that flag a conflict with it are updated by {@link ConflictReviewUpdater}.
     */
    public Memory move(Memory memory, ScopeRef target, Actor actor) {
        requireMaintainer(memory, actor);
        if (memories.activeWithKey(target, memory.key()).isPresent()) {
            throw CairnException.conflict(
                    "key_in_use", "An active memory of that scope has the same key; delete that one first.");
        }
        memories.setScope(memory.id(), target);
        conflictReviews.onMemoryLeft(memory);
        history(memory).forEach(version -> indexer.index(target, version, Optional.empty()));
        return auditAndReread(target, memory.id(), actor, "memory.moved");
    }

    public Memory setConfidence(Memory memory, double confidence, Actor actor) {
        memories.setConfidence(memory.id(), confidence);
        return auditAndReread(memory.scopeRef(), memory.id(), actor, "memory.rated");
    }

    public Memory setVerified(Memory memory, Instant time, Actor actor) {
        memories.setVerified(memory.id(), time);
        return auditAndReread(memory.scopeRef(), memory.id(), actor, "memory.verified");
    }

    /** Deletes a memory that Cairn made by itself, with its history. */
    public void remove(Memory memory, Actor actor) {
        memories.remove(memory.id());
        audit.record(memory.spaceId(), actor.userId(), "memory.removed", memory.id());
    }

    /** If the actor is a person, marks the memory as decided by a person. Agents can then change it only through review. */
    public Memory markIfDecidedByPerson(Memory memory, Actor actor) {
        if (!actor.person()) {
            return memory;
        }
        memories.markDecidedByPerson(memory.id());
        return read(memory.scopeRef(), memory.id());
    }

    /** Returns the memory's versions, ordered by the time from which they were valid. */
    public List<Version> history(Memory memory) {
        return versions.of(Visibility.ofSpace(memory.spaceId()), List.of(memory.id()));
    }

    public Optional<Version> versionAt(Memory memory, Instant time) {
        return history(memory).stream()
                .filter(version -> !version.validFrom().isAfter(time)
                        && (version.validTo() == null || version.validTo().isAfter(time)))
                .findFirst();
    }

    public List<Span> spans(ScopeRef scopeRef, Version version) {
        return evidenceRepository
                .spans(Visibility.ofSpace(scopeRef.spaceId()), List.of(version.id()))
                .getOrDefault(version.id(), List.of());
    }

    private Version append(ScopeRef scopeRef, MemoryId id, Claim claim, Draft draft, Optional<Embedding> embedding) {
        Version version = versions.append(
                scopeRef,
                id,
                claim,
                draft.completeness(),
                draft.validFrom(),
                draft.actor().userId());
        evidenceRepository.add(version, draft.evidence());
        indexer.index(scopeRef, version, embedding);
        return version;
    }

    private Memory auditAndReread(ScopeRef scopeRef, MemoryId id, Actor actor, String action) {
        audit.record(scopeRef.spaceId(), actor.userId(), action, id);
        return read(scopeRef, id);
    }

    /** Adds evidence to the memory's current version. */
    public void addEvidence(Memory memory, List<Span> spans) {
        evidenceRepository.add(memory.current(), spans);
    }

    public void removeEvidence(Memory memory, List<Span> spans) {
        evidenceRepository.remove(memory.current(), spans);
    }

    /**
     * Flags the memory as a summary that Cairn wrote itself. Such a memory is deleted when anything that it summarises
     * changes.
     */
    public void markDerived(Memory memory) {
        memories.markDerived(memory.id());
    }

    /** Hides memories while a request to forget them waits for a person. */
    public void hide(long forgetRequestId, Collection<MemoryId> ids) {
        bulk.hide(forgetRequestId, ids);
    }

    /**
     * Undoes {@link #hide} for this request. A memory that another request also hides stays hidden. If an active memory
     * has taken a hidden memory's key, the hidden memory comes back as archived.
     */
    public void show(long forgetRequestId) {
        bulk.show(forgetRequestId);
    }

    /** Deletes the archived summaries of the session, or those of the whole scope if {@code sessionId} is null. */
    public void removeArchivedSummaries(ScopeRef scopeRef, @Nullable Long sessionId) {
        bulk.removeArchivedSummaries(scopeRef, sessionId);
    }

    /**
     * Records that evolve (the background work that proposes improvements to a scope) has compared these memories with
     * similar ones. The version that was read is recorded, so a memory that has changed since is examined again.
     */
    public void markExamined(Collection<Memory> examined) {
        bulk.markExamined(examined);
    }

    /** Deletes a publication with all its versions, because anything left could still be read by everyone. */
    public void unpublish(Memory memory, Actor actor) {
        memories.remove(memory.id());
        audit.record(memory.spaceId(), actor.userId(), "memory.unpublished", memory.id());
    }
}
