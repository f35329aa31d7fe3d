package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.screening.ScreeningService;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Synchronous changes to a memory that is named by id. Every method needs a transaction. */
@Singleton
public class MemoryEditor {
    private final MemoryWriter memoryWriter;
    private final ScreeningService screeningService;
    private final MemoryAdmissionService admission;

    MemoryEditor(MemoryWriter memoryWriter, ScreeningService screeningService, MemoryAdmissionService admission) {
        this.memoryWriter = memoryWriter;
        this.screeningService = screeningService;
        this.admission = admission;
    }

    /** Locks the memory for the methods below, and checks that nobody has changed it since the caller read it. */
    public Memory open(Memory memory, @Nullable Integer expectedVersion) {
        Memory locked = memoryWriter.lock(memory);
        locked.requireVersion(expectedVersion);
        return locked;
    }

    /** Records the draft as a new version. Its terms are written at once, and its vector follows. */
    public WriteResult edit(Memory memory, Draft draft) {
        requireActive(memory);
        Claim claim = draft.over(memory.claim());
        boolean reworded = !claim.content().equals(memory.content());
        if (claim.equals(memory.claim()) && !draft.stated().contains(Draft.Field.VALID_FROM)) {
            return WriteResult.of(WriteResult.Outcome.UNCHANGED, memory);
        }
        // A person may pin what they approved over the gate; text that is new always passes it.
        if (reworded
                || !draft.actor().person()
                || !memory.decidedByPerson()
                || draft.stated().contains(Draft.Field.DETAIL)
                || draft.stated().contains(Draft.Field.TAGS)
                || draft.stated().contains(Draft.Field.METADATA)) {
            screeningService.require(memory.scopeRef(), claim);
        }
        if (reworded) {
            // Rewording is held like any write if its writer doubts it, and cannot bring back what a person discarded.
            double stated = draft.confidence() < memory.confidence() ? draft.confidence() : 1;
            Optional<WriteResult> stopped =
                    admission.screen(memory.scopeRef(), draft.withConfidence(stated), Optional.empty());
            if (stopped.isPresent()) {
                return stopped.get().orThrowIfRejected();
            }
        }
        if (memory.decidedByPerson() && !draft.actor().person()) {
            return admission.update(memory, draft, Optional.empty());
        }
        Memory revised = memoryWriter.revise(memory, draft, Optional.empty());
        return WriteResult.of(
                WriteResult.Outcome.UPDATED, reworded ? memoryWriter.decide(revised, draft.actor()) : revised);
    }

    /** Deletes softly, archives or restores. */
    public Memory setStatus(Memory memory, MemoryStatus status, Actor actor) {
        if (status == memory.status()) {
            return memory;
        }
        requireRight(memory, actor);
        return switch (status) {
            case ACTIVE -> restore(memory, actor);
            case DELETED -> memoryWriter.setStatus(memory, status, Instant.now(), actor);
            case ARCHIVED -> {
                requireActive(memory);
                yield memoryWriter.setStatus(memory, status, Instant.now(), actor);
            }
            case CANDIDATE ->
                throw CairnException.invalid("invalid_status", "status must be active, archived or deleted.");
        };
    }

    /** Corrects the time from which the current text is valid, until which it is, or both. */
    public Memory setWindow(Memory memory, @Nullable Instant from, @Nullable Instant until, Actor actor) {
        requireActive(memory);
        requireRight(memory, actor);
        Instant began = memory.current().validFrom();
        Instant start = from == null ? heldSince(memory) : from;
        Claim claim = until == null ? memory.claim() : memory.claim().expiring(until);
        if (claim.expiresAt() != null && !claim.expiresAt().isAfter(start)) {
            throw CairnException.invalid("invalid_window", "effective_until must be after effective_from.");
        }
        // The text leaves the part of its old window that comes before the new start, and gains what was missing.
        List<Version> run = run(memory);
        run.stream()
                .filter(version -> version.validFrom().isBefore(start))
                .forEach(version -> memoryWriter.withdraw(memory, version));
        Memory moved = restate(memory, claim, start, actor);
        return start.isBefore(began) ? restate(moved, claim, began, actor) : moved;
    }

    /** Since when the memory has said what it says now, through any versions that changed only its attributes. */
    public Instant heldSince(Memory memory) {
        return run(memory).stream()
                .map(Version::validFrom)
                .findFirst()
                .orElse(memory.current().validFrom());
    }

    /** Archives a memory whose expiry has passed; false if it has changed meanwhile. */
    public boolean archiveIfExpired(Memory expired) {
        Memory memory = memoryWriter.lock(expired);
        Instant expiry = memory.claim().expiresAt();
        if (memory.status() != MemoryStatus.ACTIVE
                || expiry == null
                || memory.latestVersion() != expired.latestVersion()) {
            return false;
        }
        memoryWriter.setStatus(memory, MemoryStatus.ARCHIVED, expiry, Actor.CAIRN);
        return true;
    }

    /** Puts the memory, with its id and history, on another scope of its space. The caller holds both locks. */
    public Memory move(Memory memory, ScopeRef target, Actor actor) {
        if (memory.scopeRef().equals(target)) {
            return memory;
        }
        requireActive(memory);
        requireRight(memory, actor);
        if (memory.claim().kind() == Kind.SUMMARY) {
            throw CairnException.conflict("summary_stays", "A summary is about its scope, so it cannot move.");
        }
        if (!memory.decidedByPerson()) {
            screeningService.require(target, memory.claim());
        }
        return memoryWriter.move(memory, target, actor);
    }

    private Memory restore(Memory memory, Actor actor) {
        if (memory.status() == MemoryStatus.CANDIDATE) {
            throw CairnException.conflict("in_review", "This memory waits for review; approve its item instead.");
        }
        if (!actor.person()) {
            throw CairnException.forbidden(
                    "person_required", "Only a person's token can restore a memory. Write it again, or ask the user.");
        }
        Instant now = Instant.now();
        Claim claim = memory.claim();
        boolean expired = claim.expiresAt() != null && !claim.expiresAt().isAfter(now);
        boolean ended = memory.current().validTo() != null
                && !memory.current().validTo().isAfter(now);
        if (expired || ended) {
            // It holds again from now on; the gap stays in its history.
            restate(memory, claim.expiring(null), now, actor);
        }
        return memoryWriter.setStatus(memory, MemoryStatus.ACTIVE, now, actor);
    }

    /** The latest versions that have the same text as the current one, oldest first, without withdrawn ones. */
    private List<Version> run(Memory memory) {
        List<Version> run = new ArrayList<>();
        for (Version version : memoryWriter.history(memory)) {
            if (!version.claim().content().equals(memory.content())) {
                run.clear();
            } else if (!version.validFrom().equals(version.validTo())) {
                run.add(version);
            }
        }
        return run;
    }

    private Memory restate(Memory memory, Claim claim, Instant from, Actor actor) {
        return memoryWriter.restate(memory, memory.current(), claim, memory.confidence(), from, actor);
    }

    private static void requireActive(Memory memory) {
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active",
                    "This memory is " + memory.status().label() + "; restore it, or resolve its review item, first.");
        }
    }

    private static void requireRight(Memory memory, Actor actor) {
        if (memory.decidedByPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on this memory, so only a person's token can do this. Ask the user.");
        }
    }
}
