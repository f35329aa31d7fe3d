package dev.cairn.memory.ledger;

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
import dev.cairn.core.scope.Shelf;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.Citations;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.Versions;
import dev.cairn.store.sharing.Publications;
import dev.cairn.store.space.Shelves;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The changes that a memory can undergo, each with its index entries and its audit entry. Callers hold a transaction and
 * the shelf's lock, and pass a memory that they read under it. It decides one thing, as every change passes here: a
 * publication is changed only by its author or an admin.
 */
@Singleton
public class MemoryLedger {
    private static final int KEY_DIGITS = 12;

    private final MemoryRepository memories;
    private final Versions versions;
    private final Citations citations;
    private final Rivals rivals;
    private final Publications publications;
    private final Shelves shelves;
    private final MemoryIndexer indexer;
    private final AuditLog audit;
    private final Event<MemoryChanged> changes;

    MemoryLedger(
            MemoryRepository memories,
            Versions versions,
            Citations citations,
            Rivals rivals,
            Publications publications,
            Shelves shelves,
            MemoryIndexer indexer,
            AuditLog audit,
            Event<MemoryChanged> changes) {
        this.memories = memories;
        this.versions = versions;
        this.citations = citations;
        this.rivals = rivals;
        this.publications = publications;
        this.shelves = shelves;
        this.indexer = indexer;
        this.audit = audit;
        this.changes = changes;
    }

    /** Takes the lock of the memory's shelf, and reads the memory again under it. */
    public Memory lock(Memory memory) {
        shelves.lock(memory.shelf());
        // A copy or a publication is erased with its source, by someone who does not hold this shelf.
        memories.hold(memory.id());
        Memory locked = read(memory.shelf(), memory.id());
        // It may have been moved while this waited.
        return locked.shelf().equals(memory.shelf()) ? locked : lock(locked);
    }

    public boolean isPublication(Memory memory) {
        return publications.isPublication(memory.id());
    }

    /** False for someone else's publication, unless the actor works for an admin. */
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

    public Memory read(Shelf shelf, MemoryId id) {
        return memories.find(Visibility.ofSpace(shelf.spaceId()), id)
                .orElseThrow(() -> CairnException.notFound("memory_not_found", "The memory has been erased."));
    }

    /** Stores a new memory. A made-up key is random, so that it tells nothing of the content. */
    public Memory add(Shelf shelf, Draft draft, Optional<Embedding> embedding, MemoryStatus status) {
        String key = draft.key() != null
                ? draft.key()
                : "m-" + UUID.randomUUID().toString().replace("-", "").substring(0, KEY_DIGITS);
        MemoryId id = memories.insert(shelf, key, draft.key() != null, status, draft.confidence());
        append(shelf, id, draft.claim(), draft, embedding);
        return recorded(shelf, id, draft.actor(), "memory.added");
    }

    /** Records a new version. If it is dated before the current one, it only fills in the past. */
    public Memory revise(Memory memory, Draft draft, Optional<Embedding> embedding) {
        requireMaintainer(memory, draft.actor());
        Version previous = holdingAt(memory, draft.validFrom()).orElse(memory.current());
        Claim claim = draft.over(previous.claim());
        Version version = append(memory.shelf(), memory.id(), claim, draft, embedding);
        if (claim.content().equals(previous.claim().content())) {
            citations.add(version, spans(memory.shelf(), previous));
        }
        if (!draft.validFrom().isBefore(memory.current().validFrom())) {
            memories.setConfidence(memory.id(), draft.confidence());
            memories.markVerified(memory.id());
        }
        Memory after = recorded(memory.shelf(), memory.id(), draft.actor(), "memory.revised");
        if (memory.status() == MemoryStatus.ACTIVE
                && !after.claim().content().equals(memory.claim().content())) {
            changes.fire(new MemoryChanged(memory, after, draft.actor()));
        }
        return after;
    }

    /** Notes that a version was said again: it gains the draft's evidence, and no new version is made. */
    public void reconfirm(Memory memory, Version version, Draft draft) {
        // A publication cites no turn, or erasing a teammate's conversation would take it along.
        if (!isPublication(memory)) {
            citations.add(version, draft.evidence());
        }
        if (version.id() == memory.current().id()) {
            memories.markVerified(memory.id());
        }
    }

    /** Records that the memory stopped holding at {@code time}. A version that began later stays as it is. */
    public Memory retire(Memory memory, Instant time, Actor actor) {
        requireMaintainer(memory, actor);
        versions.end(memory.id(), time);
        return history(memory).stream().anyMatch(version -> version.validFrom().isAfter(time))
                ? recorded(memory.shelf(), memory.id(), actor, "memory.ended")
                : setStatus(memory, MemoryStatus.ARCHIVED, time, actor);
    }

    /** Records that a version never held. It stays in the history, with an empty span. */
    public void withdraw(Memory memory, Version version) {
        versions.end(memory.id(), version.validFrom());
    }

    /** Changes the status; {@code since} is when a memory that is not active stopped answering. */
    public Memory setStatus(Memory memory, MemoryStatus status, Instant since, Actor actor) {
        requireMaintainer(memory, actor);
        if (status == MemoryStatus.ACTIVE
                && memories.activeWithKey(memory.shelf(), memory.key())
                        .filter(holder -> !holder.id().equals(memory.id()))
                        .isPresent()) {
            throw CairnException.conflict(
                    "key_in_use", "Another active memory of this scope has the same key; delete that one first.");
        }
        memories.setStatus(memory.id(), status, since);
        Memory after = recorded(memory.shelf(), memory.id(), actor, "memory." + status.label());
        if (status == MemoryStatus.ARCHIVED || status == MemoryStatus.DELETED) {
            rivals.leave(memory);
            if (memory.status() == MemoryStatus.ACTIVE) {
                changes.fire(new MemoryChanged(memory, after, actor));
            }
        }
        return after;
    }

    /** Each version is indexed again on the new shelf. Questions about it and its old neighbours lapse. */
    public Memory move(Memory memory, Shelf target, Actor actor) {
        requireMaintainer(memory, actor);
        if (memories.activeWithKey(target, memory.key()).isPresent()) {
            throw CairnException.conflict(
                    "key_in_use", "An active memory of that scope has the same key; delete that one first.");
        }
        memories.setShelf(memory.id(), target);
        rivals.leave(memory);
        history(memory).forEach(version -> indexer.index(target, version, Optional.empty()));
        return recorded(target, memory.id(), actor, "memory.moved");
    }

    public Memory setConfidence(Memory memory, double confidence, Actor actor) {
        memories.setConfidence(memory.id(), confidence);
        return recorded(memory.shelf(), memory.id(), actor, "memory.rated");
    }

    public Memory setVerified(Memory memory, Instant time, Actor actor) {
        memories.setVerified(memory.id(), time);
        return recorded(memory.shelf(), memory.id(), actor, "memory.verified");
    }

    /** Takes back, with its history, a memory that Cairn made by itself. */
    public void remove(Memory memory, Actor actor) {
        memories.remove(memory.id());
        audit.record(memory.shelf().spaceId(), actor.userId(), "memory.removed", memory.id());
    }

    /** If the actor is a person, marks the memory as theirs to change from now on. */
    public Memory decide(Memory memory, Actor actor) {
        if (!actor.person()) {
            return memory;
        }
        memories.markDecidedByPerson(memory.id());
        return read(memory.shelf(), memory.id());
    }

    /** Oldest first by valid time. */
    public List<Version> history(Memory memory) {
        return versions.of(Visibility.ofSpace(memory.shelf().spaceId()), List.of(memory.id()));
    }

    public Optional<Version> holdingAt(Memory memory, Instant time) {
        return history(memory).stream()
                .filter(version -> !version.validFrom().isAfter(time)
                        && (version.validTo() == null || version.validTo().isAfter(time)))
                .findFirst();
    }

    public List<Span> spans(Shelf shelf, Version version) {
        return citations
                .spans(Visibility.ofSpace(shelf.spaceId()), List.of(version.id()))
                .getOrDefault(version.id(), List.of());
    }

    private Version append(Shelf shelf, MemoryId id, Claim claim, Draft draft, Optional<Embedding> embedding) {
        Version version = versions.append(
                shelf,
                id,
                claim,
                draft.completeness(),
                draft.validFrom(),
                draft.actor().userId());
        citations.add(version, draft.evidence());
        indexer.index(shelf, version, embedding);
        return version;
    }

    private Memory recorded(Shelf shelf, MemoryId id, Actor actor, String action) {
        audit.record(shelf.spaceId(), actor.userId(), action, id);
        return read(shelf, id);
    }
}
