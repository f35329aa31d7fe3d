package dev.cairn.memory.edit;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.memory.admission.Admission;
import dev.cairn.memory.intake.Intake;
import dev.cairn.memory.intake.WriteResult;
import dev.cairn.memory.ledger.MemoryLedger;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Synchronous changes to a memory that is named by id. Every method needs a transaction. */
@Singleton
public class MemoryEditor {
    private final MemoryLedger ledger;
    private final Admission admission;
    private final Intake intake;

    MemoryEditor(MemoryLedger ledger, Admission admission, Intake intake) {
        this.ledger = ledger;
        this.admission = admission;
        this.intake = intake;
    }

    /** Locks the memory for the methods below, and checks that nobody has changed it since the caller read it. */
    public Memory open(Memory memory, @Nullable Integer expectedVersion) {
        Memory locked = ledger.lock(memory);
        if (expectedVersion != null && expectedVersion != locked.latestVersion()) {
            throw CairnException.conflict(
                    "version_conflict",
                    "The memory is at version " + locked.latestVersion() + "; read it again, then repeat the edit.");
        }
        return locked;
    }

    /** Records the draft as a new version. Its terms are written at once, and its vector follows. */
    public WriteResult edit(Memory memory, Draft draft) {
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active",
                    "This memory is " + memory.status().label() + "; restore it, or resolve its review item, first.");
        }
        Claim claim = draft.over(memory.claim());
        boolean reworded = !claim.content().equals(memory.claim().content());
        if (claim.equals(memory.claim()) && !draft.stated().contains(Draft.Field.VALID_FROM)) {
            return WriteResult.of(WriteResult.Outcome.UNCHANGED, memory);
        }
        // A person may pin what they approved over the gate; text that is new always passes it.
        if (reworded
                || !draft.actor().person()
                || !memory.decidedByPerson()
                || draft.stated().contains(Draft.Field.DETAIL)
                || draft.stated().contains(Draft.Field.TAGS)) {
            admission.require(memory.shelf(), claim);
        }
        if (memory.decidedByPerson() && !draft.actor().person()) {
            return intake.update(memory, draft, Optional.empty());
        }
        Memory revised = ledger.revise(memory, draft, Optional.empty());
        return WriteResult.of(WriteResult.Outcome.UPDATED, reworded ? ledger.decide(revised, draft.actor()) : revised);
    }

    /** Deletes softly, archives or restores. */
    public Memory setStatus(Memory memory, MemoryStatus status, Actor actor) {
        if (status == memory.status()) {
            return memory;
        }
        if (memory.decidedByPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required",
                    "A person decided on this memory, so only a person's token can change its status. Ask the user.");
        }
        return switch (status) {
            case ACTIVE -> restore(memory, actor);
            case DELETED -> ledger.setStatus(memory, status, Instant.now(), actor);
            case ARCHIVED -> {
                if (memory.status() != MemoryStatus.ACTIVE) {
                    throw CairnException.conflict("memory_not_active", "Only an active memory can be archived.");
                }
                yield ledger.setStatus(memory, status, Instant.now(), actor);
            }
            case CANDIDATE ->
                throw CairnException.invalid("invalid_status", "status must be active, archived or deleted.");
        };
    }

    /** Archives a memory whose expiry has passed; false if it has changed meanwhile. */
    public boolean archiveIfExpired(Memory expired) {
        Memory memory = ledger.lock(expired);
        Instant expiry = memory.claim().expiresAt();
        if (memory.status() != MemoryStatus.ACTIVE
                || expiry == null
                || memory.latestVersion() != expired.latestVersion()) {
            return false;
        }
        ledger.setStatus(memory, MemoryStatus.ARCHIVED, expiry, Actor.CAIRN);
        return true;
    }

    private Memory restore(Memory memory, Actor actor) {
        if (memory.status() == MemoryStatus.CANDIDATE) {
            throw CairnException.conflict("in_review", "This memory waits for review; approve its item instead.");
        }
        if (!actor.person()) {
            admission.require(memory.shelf(), memory.claim());
        }
        Instant now = Instant.now();
        Claim claim = memory.claim();
        boolean expired = claim.expiresAt() != null && !claim.expiresAt().isAfter(now);
        boolean ended = memory.current().validTo() != null
                && !memory.current().validTo().isAfter(now);
        if (expired || ended) {
            // It holds again from now on; the gap stays in its history.
            Draft again = new Draft(
                    null,
                    claim.withoutExpiry(),
                    Set.of(),
                    memory.confidence(),
                    now,
                    List.of(),
                    memory.current().completeness(),
                    actor,
                    false);
            ledger.revise(memory, again, Optional.empty());
        }
        return ledger.setStatus(memory, MemoryStatus.ACTIVE, now, actor);
    }
}
