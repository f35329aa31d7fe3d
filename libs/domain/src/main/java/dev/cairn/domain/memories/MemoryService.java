package dev.cairn.domain.memories;

import dev.cairn.core.archive.Span;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.DraftRepository;
import dev.cairn.store.space.ScopeRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Accepts callers' writes to memories. A new memory is stored by a job, and an edit is made at once. */
@Singleton
@Transactional
public class MemoryService {
    private final MemoryRequestParser reader;
    private final ScopeRepository scopes;
    private final SpaceHashKeyRepository keys;
    private final DraftRepository drafts;
    private final JobService jobService;
    private final MemoryEditor editor;
    private final MemoryWriter memoryWriter;
    private final SupersessionService supersessions;
    private final MemoryLookup lookup;
    private final ReviewQueue queue;

    MemoryService(
            MemoryRequestParser reader,
            ScopeRepository scopes,
            SpaceHashKeyRepository keys,
            DraftRepository drafts,
            JobService jobService,
            MemoryEditor editor,
            MemoryWriter memoryWriter,
            SupersessionService supersessions,
            MemoryLookup lookup,
            ReviewQueue queue) {
        this.queue = queue;
        this.lookup = lookup;
        this.supersessions = supersessions;
        this.reader = reader;
        this.scopes = scopes;
        this.keys = keys;
        this.drafts = drafts;
        this.jobService = jobService;
        this.editor = editor;
        this.memoryWriter = memoryWriter;
    }

    /** The memory after an edit, and the edit's outcome. */
    public record Edited(Memory memory, WriteResult result) {}

    /** The memory after feedback, and its review item if the feedback sent it to review. */
    public record Rated(Memory memory, Optional<Review> review) {}

    /**
     * Validates a new memory and queues the job that will write it. The memory's content and the job are committed
     * together, so an accepted write survives any crash.
     */
    public Job accept(Caller caller, @Nullable String spaceName, MemoryRequest request) {
        return accept(caller, caller.writable(spaceName, Scope.parse(request.scope())), request, List.of());
    }

    /**
     * Queues the write of a memory to the given space. {@code evidence} is the places in that space's turns that the
     * memory quotes.
     */
    public Job accept(Caller caller, Space space, MemoryRequest request, List<Span> evidence) {
        Scope scope = Scope.parse(request.scope());
        Draft draft = reader.write(caller, request).citing(evidence);
        List<MemoryId> ends = supersessions.resolve(caller, space, scope, request.supersedes());
        ScopeRef scopeRef = scopes.open(space.id(), scope);
        String order = draft.key() == null
                ? null
                : "memory:" + HexFormat.of().formatHex(keys.hash(space.id()).of(scope.name(), draft.key()));
        Job job = jobService.enqueue(
                caller,
                space,
                new NewJob("memory", Stage.WRITING, order, new WriteMemoryHandler.Input(scopeRef.id(), ends)));
        drafts.add(job, scopeRef, draft);
        return job;
    }

    public Edited edit(Caller caller, Memory named, MemoryRequest request) {
        if (request.supersedes() != null && !request.supersedes().isEmpty()) {
            throw CairnException.invalid("invalid_field", "supersedes goes with a write, not with an edit.");
        }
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
        memory = memoryWriter.read(memory.scopeRef(), memory.id());
        if (request.confidence() != null && result.outcome() == WriteResult.Outcome.UNCHANGED) {
            memory = memoryWriter.setConfidence(memory, draft.confidence(), draft.actor());
        }
        return new Edited(status == null ? memory : editor.setStatus(memory, status, draft.actor()), result);
    }

    public Memory setStatus(Caller caller, Memory named, MemoryStatus status, @Nullable Integer expectedVersion) {
        return editor.setStatus(open(caller, named, expectedVersion), status, Actor.of(caller));
    }

    /**
     * Applies feedback by moving a memory's confidence one step between low, medium and high. If it is already low,
     * unhelpful feedback sends the memory to review.
     */
    public Rated rate(Caller caller, Memory rated, boolean helpful) {
        caller.writable(rated.spaceId());
        Actor actor = Actor.of(caller);
        Memory memory = memoryWriter.lock(rated);
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active", "This memory is " + memory.status().label() + ", so it takes no feedback.");
        }
        Confidence step = Confidence.nearest(memory.confidence());
        if (helpful) {
            double raised = (step == Confidence.LOW ? Confidence.MEDIUM : Confidence.HIGH).value();
            return new Rated(
                    memoryWriter.setConfidence(memory, Math.max(raised, memory.confidence()), actor), Optional.empty());
        }
        if (step != Confidence.LOW) {
            double lowered = (step == Confidence.HIGH ? Confidence.MEDIUM : Confidence.LOW).value();
            return new Rated(memoryWriter.setConfidence(memory, lowered, actor), Optional.empty());
        }
        // The memory becomes a candidate, which takes it out of search, only if this caller may change it. It gets a
        // review item either way.
        Memory doubted = (memory.decidedByPerson() && !actor.person()) || !memoryWriter.mayChange(memory, actor)
                ? memory
                : memoryWriter.setStatus(memory, MemoryStatus.CANDIDATE, Instant.now(), actor);
        Review review = queue.flag(
                doubted, ReviewReason.of("unhelpful", "It was reported as unhelpful at the lowest confidence."));
        return new Rated(memoryWriter.read(memory.scopeRef(), memory.id()), Optional.of(review));
    }

    private Memory open(Caller caller, Memory memory, @Nullable Integer expectedVersion) {
        caller.writable(memory.spaceId());
        memoryWriter.requireMaintainer(memory, Actor.of(caller));
        return editor.lockAtVersion(memory, expectedVersion);
    }

    /** Replaces the text of the memory with this id or key. An unknown key creates a new memory. */
    public Job replace(Caller caller, @Nullable String space, @Nullable String scope, String idOrKey, String content) {
        String key = idOrKey.strip();
        boolean byId = key.matches("\\d+");
        Optional<Memory> known = byId
                ? Optional.of(lookup.resolve(caller, space, key))
                : scope != null ? Optional.empty() : lookup.find(caller.visibility(space), key);
        if (known.isEmpty()) {

            return accept(
                    caller,
                    space,
                    MemoryRequest.wording(scope == null ? Scope.GLOBAL.name() : scope, key, content, null));
        }
        Memory memory = known.get();
        if (byId && memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active", "This memory is " + memory.status().label() + "; restore it first.");
        }
        return accept(
                caller,
                caller.writable(memory.spaceId()).name(),
                MemoryRequest.wording(memory.scopeRef().scope().name(), memory.key(), content, null));
    }
}
