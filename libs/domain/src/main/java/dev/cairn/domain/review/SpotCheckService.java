package dev.cairn.domain.review;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Applies a person's verdict on a memory that was stored without review. Needs a transaction and the memory's lock. */
@Singleton
class SpotCheckService {
    private final MemoryWriter memoryWriter;
    private final SpotCheckRepository spotCheckRepository;
    private final AuditLog audit;

    SpotCheckService(MemoryWriter memoryWriter, SpotCheckRepository spotCheckRepository, AuditLog audit) {
        this.memoryWriter = memoryWriter;
        this.spotCheckRepository = spotCheckRepository;
        this.audit = audit;
    }

    /** Right raises its confidence; wrong undoes the write. Either way the memory is the person's from then on. */
    public Memory judge(Memory memory, boolean correct, Actor actor) {
        if (memory.status() != MemoryStatus.ACTIVE || memory.decidedByPerson()) {
            throw CairnException.conflict(
                    "already_decided",
                    "Only an active memory that no person has decided on takes a verdict; edit it instead.");
        }
        spotCheckRepository.add(memory, correct);
        audit.record(
                memory.scopeRef().spaceId(),
                actor.userId(),
                correct ? "memory.marked_right" : "memory.marked_wrong",
                memory.id());
        return memoryWriter.decide(
                correct
                        ? memoryWriter.setConfidence(
                                memory, Math.max(memory.confidence(), Confidence.HIGH.value()), actor)
                        : undo(memory, actor),
                actor);
    }

    /**
     * Restores the previous version. With none, the memory is archived and not deleted, so that its quoted turns stay
     * in search.
     */
    private Memory undo(Memory memory, Actor actor) {
        List<Version> past = memoryWriter.history(memory).stream()
                .filter(version -> !version.validFrom().isAfter(memory.current().validFrom()))
                .filter(version -> !version.validFrom().equals(version.validTo()))
                .toList();
        int start = past.size();
        while (start > 0
                && past.get(start - 1).claim().content().equals(memory.claim().content())) {
            start--;
        }
        if (start == 0) {
            return memoryWriter.setStatus(memory, MemoryStatus.ARCHIVED, Times.now(), actor);
        }
        Version earlier = past.get(start - 1);
        Memory restored = memory;
        for (Version wrong : start == past.size() ? List.of(memory.current()) : past.subList(start, past.size())) {
            restored = memoryWriter.revise(
                    restored, restating(memory, earlier, wrong.validFrom(), actor), Optional.empty());
        }
        return restored;
    }

    private Draft restating(Memory memory, Version earlier, Instant from, Actor actor) {
        return new Draft(
                null,
                earlier.claim(),
                EnumSet.allOf(Draft.Field.class),
                Confidence.HIGH.value(),
                from,
                memoryWriter.spans(memory.scopeRef(), earlier),
                earlier.completeness(),
                actor,
                false);
    }
}
