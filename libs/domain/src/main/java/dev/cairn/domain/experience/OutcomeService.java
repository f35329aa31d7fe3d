package dev.cairn.domain.experience;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.experience.ExperienceRequests.OutcomeRequest;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryWriter;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records how well an experience or a memory worked when it was used. The request's id may name either, because an
 * experience and a memory never have the same id.
 */
@Singleton
public class OutcomeService {

    /** How much a failure lowers a memory's confidence, in hundredths. It is small because such reports are not verified. */
    private static final int FAILURE_COST = 10;

    private final ExperienceRequestParser parser;
    private final ExperienceRepository experiences;
    private final ExperienceService experienceService;
    private final MemoryLookup lookup;
    private final MemoryWriter memoryWriter;
    private final ReportRepository reports;

    OutcomeService(
            ExperienceRequestParser parser,
            ExperienceRepository experiences,
            ExperienceService experienceService,
            MemoryLookup lookup,
            MemoryWriter memoryWriter,
            ReportRepository reports) {
        this.parser = parser;
        this.experiences = experiences;
        this.experienceService = experienceService;
        this.lookup = lookup;
        this.memoryWriter = memoryWriter;
        this.reports = reports;
    }

    /**
     * The result of reporting an outcome for a memory. {@code demotedPlaybookIds} is always empty. It exists only
     * because clients of EvolvMem, another memory server whose tools Cairn offers, expect the field.
     */
    public record MemoryOutcome(
            MemoryId id,
            long evidenceId,
            OutcomeStatement.Outcome outcome,
            MemoryStatus status,
            double confidence,
            boolean archived,
            List<MemoryId> demotedPlaybookIds) {}

    @Transactional
    public Object record(Caller caller, @Nullable String space, OutcomeRequest request) {
        String id = request.id().strip();
        Optional<Experience> experience = id.matches("\\d{1,18}")
                ? experiences.find(caller.visibility(space), Long.parseLong(id))
                : Optional.empty();
        return experience.isPresent()
                ? experienceService.report(caller, experience.get(), request.evidence())
                : recordForMemory(caller, lookup.resolve(caller, space, id), request);
    }

    private MemoryOutcome recordForMemory(Caller caller, Memory named, OutcomeRequest request) {
        caller.writable(named.scopeRef().spaceId());
        OutcomeStatement statement = parser.statement(request.evidence());
        Memory memory = memoryWriter.lock(named);
        if (memory.status() != MemoryStatus.ACTIVE && memory.status() != MemoryStatus.ARCHIVED) {
            throw CairnException.conflict(
                    "memory_not_active", "This memory is " + memory.status().label() + ", so it takes no outcome.");
        }
        String event = parser.name("event_id", request.eventId());
        ReportRepository.RecordedOutcome recorded = reports.addMemoryOutcome(
                memory,
                statement.outcome(),
                event.isEmpty() ? null : statement.taskId() + "\n" + event,
                caller.userId());
        if (recorded.isNew() && statement.outcome().isAgainst()) {
            double lowered = Math.max(0, Math.round(memory.confidence() * 100) - FAILURE_COST) / 100.0;
            memory = memoryWriter.setConfidence(memory, lowered, Actor.of(caller));
        }
        return new MemoryOutcome(
                memory.id(),
                recorded.id(),
                statement.outcome(),
                memory.status(),
                memory.confidence(),
                memory.status() == MemoryStatus.ARCHIVED,
                List.of());
    }
}
