package dev.cairn.domain.evolve;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.domain.evolve.ProposalView.AffectedCounts;
import dev.cairn.domain.evolve.ProposalView.MemoryChange;
import dev.cairn.domain.evolve.ProposalView.ProposalEvidence;
import dev.cairn.domain.evolve.ProposalView.Rating;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds the views of proposals, with the current text of the memories that they name. */
@Singleton
public class ProposalViewBuilder {
    private final MemoryRepository memories;

    ProposalViewBuilder(MemoryRepository memories) {
        this.memories = memories;
    }

    List<ProposalView> of(Caller caller, List<Proposal> proposals) {
        Map<MemoryId, Memory> named = named(caller, proposals);
        return proposals.stream().map(proposal -> view(caller, proposal, named)).toList();
    }

    /** Loads the memories that the proposals refer to or have created. */
    public Map<MemoryId, Memory> named(Caller caller, List<Proposal> proposals) {
        return new HashMap<>(memories.find(
                caller.visibility(),
                proposals.stream()
                        .flatMap(proposal -> Stream.concat(proposal.plan().ids().stream(), made(proposal).stream()))
                        .toList()));
    }

    private static ProposalView view(Caller caller, Proposal proposal, Map<MemoryId, Memory> named) {
        ProposalPlan plan = proposal.plan();
        List<MemoryChange> changes = new ArrayList<>();
        List<ProposalEvidence> evidence = new ArrayList<>();
        for (ProposalMemory subject : plan.subjects()) {
            Optional<Memory> memory = Optional.ofNullable(named.get(subject.id()));
            String content = memory.map(found -> found.claim().content()).orElse(null);
            if (subject.part() != ProposalMemory.Part.SOURCE) {
                Rating before =
                        new Rating(subject.seen().status(), subject.seen().confidence());
                changes.add(new MemoryChange(
                        subject.id(), memory.map(Memory::key).orElse(null), content, before, after(plan, subject)));
            }
            if (subject.part() == ProposalMemory.Part.SOURCE || !plan.kind().writesText()) {
                evidence.add(new ProposalEvidence("memory", subject.id().value(), content, subject.similarity()));
            }
        }
        if (plan.kind().writesText()) {
            changes.add(newText(proposal, named));
        }
        Long sessionId = plan.sources().sessionId();
        if (sessionId != null) {
            evidence.add(new ProposalEvidence("session", sessionId, null, null));
        }
        plan.sources().experienceIds().forEach(id -> evidence.add(new ProposalEvidence("experience", id, null, null)));
        return new ProposalView(
                proposal.id(),
                plan.kind(),
                proposal.status(),
                caller.visibility().space(proposal.scopeRef().spaceId()).name(),
                proposal.scopeRef().scope(),
                plan.cause(),
                plan.kind().effect(),
                new AffectedCounts(changes.size(), sessionId == null ? 0 : 1),
                changes,
                evidence,
                proposal.checks(),
                proposal.isPromotable(),
                proposal.createdAt(),
                proposal.decidedAt());
    }

    private static Rating after(ProposalPlan plan, ProposalMemory subject) {
        MemoryState seen = subject.seen();
        return switch (subject.part()) {
            case KEPT ->
                new Rating(
                        seen.status(),
                        plan.subjects().stream()
                                .mapToDouble(any -> any.seen().confidence())
                                .max()
                                .orElseThrow());
            case RETIRED -> new Rating(MemoryStatus.ARCHIVED, seen.confidence());
            case LOWERED -> new Rating(seen.status(), Confidence.LOW.value());
            case VERIFIED, QUESTIONED, SOURCE -> new Rating(seen.status(), seen.confidence());
        };
    }

    private static MemoryChange newText(Proposal proposal, Map<MemoryId, Memory> named) {
        Optional<Memory> memory = made(proposal).map(named::get);
        return new MemoryChange(
                memory.map(Memory::id).orElse(null),
                memory.map(Memory::key).orElse(null),
                memory.map(Memory::claim)
                        .or(() -> Optional.ofNullable(proposal.draft()))
                        .map(Claim::content)
                        .orElse(null),
                null,
                new Rating(
                        proposal.kind().isSummary() ? MemoryStatus.ACTIVE : MemoryStatus.CANDIDATE,
                        Confidence.MEDIUM.value()));
    }

    private static Optional<MemoryId> made(Proposal proposal) {
        return Optional.ofNullable(proposal.snapshot())
                .map(PromotionSnapshot::made)
                .map(MemoryState::id);
    }
}
