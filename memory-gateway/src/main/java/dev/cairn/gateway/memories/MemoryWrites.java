package dev.cairn.gateway.memories;

import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.text.Labelled;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.memory.edit.MemoryEditor;
import dev.cairn.memory.intake.WriteResult;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.memory.review.Feedback;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.memory.Drafts;
import dev.cairn.store.space.Shelves;
import dev.cairn.store.space.SpaceKeys;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A caller's writes to memories: a new one as a job, a change to a known one at once. */
@Singleton
@Transactional
public class MemoryWrites {
    private final DraftReader reader;
    private final Shelves shelves;
    private final SpaceKeys keys;
    private final Drafts drafts;
    private final JobDesk desk;
    private final MemoryEditor editor;
    private final MemoryLedger ledger;
    private final Feedback feedback;

    MemoryWrites(
            DraftReader reader,
            Shelves shelves,
            SpaceKeys keys,
            Drafts drafts,
            JobDesk desk,
            MemoryEditor editor,
            MemoryLedger ledger,
            Feedback feedback) {
        this.reader = reader;
        this.shelves = shelves;
        this.keys = keys;
        this.drafts = drafts;
        this.desk = desk;
        this.editor = editor;
        this.ledger = ledger;
        this.feedback = feedback;
    }

    /** The memory after an edit, and what the edit came to. */
    public record Edited(Memory memory, WriteResult result) {}

    private record Input(long shelf) {}

    /** Stores the draft and its job together, so an accepted write survives any crash. */
    public Job accept(Caller caller, @Nullable String spaceName, MemoryRequest request) {
        Scope scope = Scope.parse(request.scope());
        Space space = caller.writable(spaceName, scope);
        Draft draft = reader.write(caller, request);
        Shelf shelf = shelves.open(space.id(), scope);
        String order = draft.key() == null
                ? null
                : "memory:" + HexFormat.of().formatHex(keys.hash(space.id()).of(scope.name(), draft.key()));
        Job job = desk.enqueue(caller, space, new Work("memory", Stage.WRITING, order, new Input(shelf.id())));
        drafts.add(job, shelf, draft);
        return job;
    }

    public Edited edit(Caller caller, Memory named, MemoryRequest request) {
        Memory memory = open(caller, named, request.expectedVersion());
        MemoryStatus status =
                request.status() == null ? null : Labelled.parse(MemoryStatus.class, "status", request.status());
        Draft draft = reader.edit(caller, request, memory);
        if (status == MemoryStatus.ACTIVE) {
            memory = editor.setStatus(memory, status, draft.actor());
        }
        WriteResult result = request.content() == null && draft.stated().isEmpty()
                ? WriteResult.of(WriteResult.Outcome.UNCHANGED, memory)
                : editor.edit(memory, draft);
        memory = ledger.read(memory.shelf(), memory.id());
        if (request.confidence() != null && result.outcome() == WriteResult.Outcome.UNCHANGED) {
            memory = ledger.setConfidence(memory, draft.confidence(), draft.actor());
        }
        return new Edited(status == null ? memory : editor.setStatus(memory, status, draft.actor()), result);
    }

    public Memory setStatus(Caller caller, Memory named, MemoryStatus status, @Nullable Integer expectedVersion) {
        return editor.setStatus(open(caller, named, expectedVersion), status, Actor.of(caller));
    }

    Feedback.Rated rate(Caller caller, Memory memory, boolean helpful) {
        caller.writable(memory.shelf().spaceId());
        return feedback.give(memory, helpful, Actor.of(caller));
    }

    private Memory open(Caller caller, Memory memory, @Nullable Integer expectedVersion) {
        caller.writable(memory.shelf().spaceId());
        ledger.requireMaintainer(memory, Actor.of(caller));
        return editor.open(memory, expectedVersion);
    }
}
