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

/** Edits, moves, archives and restores existing memories synchronously. Every method needs a transaction. */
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
    public Memory lockAtVersion(Memory memory, @Nullable Integer expectedVersion) {
        Memory locked = memoryWriter.lock(memory);
        locked.requireVersion(expectedVersion);
        return locked;
    }

    /**
     * Applies the edit in the draft as a new version, unless it changes nothing, is refused or is held for review. The
     * new version is indexed for keyword search at once, and gets its vector later.
     */
    public WriteResult edit(Memory memory, Draft draft) {
        requireActive(memory);
        Claim claim = draft.over(memory.claim());
        boolean reworded = !claim.content().equals(memory.content());
        if (claim.equals(memory.claim()) && !draft.stated().contains(Draft.Field.VALID_FROM)) {
            return WriteResult.of(WriteResult.Outcome.UNCHANGED, memory);
        }
        // The admission gate checks every edit, with one exception: a person edits a memory that a person decided on,
        // and leaves all of its texts alone (to pin it, for example).
        if (reworded || !draft.actor().person() || !memory.decidedByPerson() || draft.statesOtherFreeText()) {
            screeningService.require(memory.scopeRef(), claim);
        }
        if (reworded) {
            // A new text is screened like a new write, so an agent cannot bring back a text that was discarded in
            // review. Low confidence holds it for review only if this edit lowers the confidence.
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
                WriteResult.Outcome.UPDATED,
                reworded ? memoryWriter.markIfDecidedByPerson(revised, draft.actor()) : revised);
    }

    /** Soft-deletes, archives or restores the memory. */
    public Memory setStatus(Memory memory, MemoryStatus status, Actor actor) {
        if (status == memory.status()) {
            return memory;
        }
        requirePersonIfDecided(memory, actor);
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

    /** Corrects the start, the end or both of the period in which the memory's current text is valid. */
    public Memory setWindow(Memory memory, @Nullable Instant from, @Nullable Instant until, Actor actor) {
        requireActive(memory);
        requirePersonIfDecided(memory, actor);
        Instant began = memory.current().validFrom();
        Instant start = from == null ? currentTextSince(memory) : from;
        Claim claim = until == null ? memory.claim() : memory.claim().expiring(until);
        if (claim.expiresAt() != null && !claim.expiresAt().isAfter(start)) {
            throw CairnException.invalid("invalid_window", "effective_until must be after effective_from.");
        }
        // Versions of this text from before the new start are withdrawn, and new versions cover the new period.
        List<Version> run = versionsOfCurrentText(memory);
        run.stream()
                .filter(version -> version.validFrom().isBefore(start))
                .forEach(version -> memoryWriter.withdraw(memory, version));
        Memory moved = restate(memory, claim, start, actor);
        return start.isBefore(began) ? restate(moved, claim, began, actor) : moved;
    }

    /** Returns when the memory got its current text, ignoring later versions that changed only its attributes. */
    public Instant currentTextSince(Memory memory) {
        return versionsOfCurrentText(memory).stream()
                .map(Version::validFrom)
                .findFirst()
                .orElse(memory.current().validFrom());
    }

    /** Archives a memory whose expiry has passed. Returns false if the memory has changed since it was read. */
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

    /** Moves the memory, with its id and history, to another scope of its space. The caller locks both scopes. */
    public Memory move(Memory memory, ScopeRef target, Actor actor) {
        if (memory.scopeRef().equals(target)) {
            return memory;
        }
        requireActive(memory);
        requirePersonIfDecided(memory, actor);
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
            // A new version makes the memory valid again from now, and the gap stays in its history.
            restate(memory, claim.expiring(null), now, actor);
        }
        return memoryWriter.setStatus(memory, MemoryStatus.ACTIVE, now, actor);
    }

    /** Returns the latest consecutive versions that have the current text, oldest first, without withdrawn ones. */
    private List<Version> versionsOfCurrentText(Memory memory) {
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

    private static void requirePersonIfDecided(Memory memory, Actor actor) {
        if (memory.decidedByPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on this memory, so only a person's token can do this. Ask the user.");
        }
    }
}
