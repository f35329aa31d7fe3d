package dev.cairn.domain.transfer.notes;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.ReviewRepository;
import dev.cairn.formats.export.Note;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes the memories of an imported notes file, such as CLAUDE.md. The caller must hold a transaction and the scope's
 * lock, and must have checked that each note may be admitted. A memory that has changed since the caller read it is
 * left alone.
 */
@Singleton
class NoteWriter {
    private final MemoryWriter memoryWriter;
    private final MemoryRepository memories;
    private final ReviewQueue queue;
    private final ReviewRepository reviews;

    NoteWriter(MemoryWriter memoryWriter, MemoryRepository memories, ReviewQueue queue, ReviewRepository reviews) {
        this.reviews = reviews;
        this.memoryWriter = memoryWriter;
        this.memories = memories;
        this.queue = queue;
    }

    public Memory add(ScopeRef scopeRef, Note note, Optional<Embedding> embedding, boolean candidate, Actor actor) {
        return memoryWriter.add(
                scopeRef,
                draft(note, Set.of(), actor),
                embedding,
                candidate ? MemoryStatus.CANDIDATE : MemoryStatus.ACTIVE);
    }

    /**
     * Stores the note as a new version of the memory, which keeps its tier, importance and tags. The memory takes the
     * note's kind, unless that is the default, {@code fact}. Returns empty if the memory has changed since it was read.
     */
    public Optional<Memory> revise(Memory read, Note note, Optional<Embedding> embedding, Actor actor) {
        Draft draft = draft(note, note.kind() == Kind.FACT ? Set.of() : Set.of(Draft.Field.KIND), actor);
        return unchanged(read).map(memory -> memoryWriter.revise(memory, draft, embedding));
    }

    /**
     * Ends the memory of a note that was removed from the file. An active memory is archived, so searches for an
     * earlier time still find it. Any other memory gets the status {@code deleted}.
     */
    public void end(Memory read, Actor actor) {
        unchanged(read).ifPresent(memory -> {
            if (memory.status() == MemoryStatus.ACTIVE) {
                memoryWriter.retire(memory, Times.now(), actor);
            } else {
                memoryWriter.setStatus(memory, MemoryStatus.DELETED, Times.now(), actor);
            }
        });
    }

    public void ask(Memory memory, ReviewReason doubt) {
        if (doubt.related() == null
                || memories.find(Visibility.ofSpace(memory.scopeRef().spaceId()), doubt.related())
                        .isPresent()) {
            queue.flag(memory, doubt);
        }
    }

    /**
     * Withdraws the pending review items that report a possible conflict between two of these memories. They are all
     * notes of one file, and such notes are not checked against each other.
     */
    public void withdrawNearMissesAmong(List<Memory> notes) {
        Set<MemoryId> ids = notes.stream().map(Memory::id).collect(Collectors.toSet());
        notes.stream()
                .flatMap(memory -> reviews.pendingOn(memory).stream())
                .filter(review -> review.doubt().code().equals("near_miss")
                        && ids.contains(review.doubt().related()))
                .forEach(queue::withdraw);
    }

    public Memory approve(Memory memory, Actor actor) {
        return memoryWriter.markIfDecidedByPerson(memory, actor);
    }

    private Optional<Memory> unchanged(Memory read) {
        return memories.find(Visibility.ofSpace(read.scopeRef().spaceId()), read.id())
                .filter(now -> now.status() == read.status()
                        && now.scopeRef().equals(read.scopeRef())
                        && now.decidedByPerson() == read.decidedByPerson()
                        && now.claim().content().equals(read.claim().content()));
    }

    private static Draft draft(Note note, Set<Draft.Field> stated, Actor actor) {
        Claim claim = Claim.of(note.content()).ofKind(note.kind()).from(actor.origin());
        return new Draft(null, claim, stated, Confidence.HIGH.value(), Times.now(), List.of(), null, actor, false);
    }
}
