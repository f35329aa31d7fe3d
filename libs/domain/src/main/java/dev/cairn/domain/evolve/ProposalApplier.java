package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.evolve.ProposalMemory.Part;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Applies a proposal without checking it, and records the changes. Needs a transaction and the scope's lock. */
@Singleton
class ProposalApplier {
    private static final ReviewReason INDUCED =
            ReviewReason.of("induced", "An LLM drew it from the sources in its detail, and nobody has said it.");

    private final MemoryWriter memoryWriter;
    private final ReviewRepository reviews;

    ProposalApplier(MemoryWriter memoryWriter, ReviewRepository reviews) {
        this.memoryWriter = memoryWriter;
        this.reviews = reviews;
    }

    /** Applies the proposal. {@code named} holds the current state of every memory that its plan names. */
    public PromotionSnapshot apply(Proposal proposal, Map<MemoryId, Memory> named, Actor actor) {
        ProposalPlan plan = proposal.plan();
        if (plan.kind().isSummary()) {
            // Delete the summaries that were replaced earlier. A rollback restores only the one replaced now.
            memoryWriter.removeArchivedSummaries(
                    proposal.scopeRef(), plan.sources().sessionId());
        }
        List<Memory> retired = plan.ids(Part.RETIRED).stream()
                .map(id -> Objects.requireNonNull(named.get(id)))
                .toList();
        List<Long> closed = retired.stream()
                .flatMap(memory -> reviews.pendingAbout(memory.id()).stream())
                .distinct()
                .toList();
        List<PromotionSnapshot.Change> changes = new ArrayList<>();
        List<Span> gained = new ArrayList<>();
        Long opened = null;
        for (ProposalMemory subject : plan.subjects()) {
            Memory before = Objects.requireNonNull(named.get(subject.id()));
            Memory after = switch (subject.part()) {
                case KEPT -> absorb(before, retired, gained, actor);
                case RETIRED -> memoryWriter.setStatus(before, MemoryStatus.ARCHIVED, Instant.now(), actor);
                case LOWERED -> memoryWriter.setConfidence(before, Confidence.LOW.value(), actor);
                case VERIFIED -> memoryWriter.setVerified(before, Instant.now(), actor);
                case QUESTIONED, SOURCE -> before;
            };
            if (subject.part().isWritten()) {
                changes.add(
                        new PromotionSnapshot.Change(subject.part(), MemoryState.of(before), MemoryState.of(after)));
            } else if (subject.part() == Part.QUESTIONED) {
                // This bypasses ReviewQueue, whose saved guidance could answer the item at once and change the memory.
                opened = reviews.add(before, Objects.requireNonNull(plan.doubt()))
                        .id();
            }
        }
        Claim text = proposal.draft();
        return new PromotionSnapshot(
                changes, gained, closed, opened, text == null ? null : MemoryState.of(make(proposal, text, actor)));
    }

    private Memory absorb(Memory kept, List<Memory> duplicates, List<Span> gained, Actor actor) {
        ScopeRef scopeRef = kept.scopeRef();
        List<Span> own = memoryWriter.spans(scopeRef, kept.current());
        duplicates.stream()
                .flatMap(duplicate -> memoryWriter.spans(scopeRef, duplicate.current()).stream())
                .distinct()
                .filter(span -> !own.contains(span))
                .forEach(gained::add);
        memoryWriter.addEvidence(kept, gained);
        double confidence = duplicates.stream().mapToDouble(Memory::confidence).reduce(kept.confidence(), Math::max);
        return memoryWriter.setConfidence(kept, confidence, actor);
    }

    /**
     * Stores the proposal's new text as a memory: a summary is active at once, and anything else waits for review. A
     * summary cites no turns, because deleting it would otherwise take those turns out of search.
     */
    private Memory make(Proposal proposal, Claim claim, Actor actor) {
        boolean summary = proposal.kind().isSummary();
        Draft draft = Draft.of(claim, Set.of(), Confidence.MEDIUM.value(), Instant.now(), actor)
                .citing(proposal.plan().sources().evidence());
        Memory made = memoryWriter.add(
                proposal.scopeRef(), draft, Optional.empty(), summary ? MemoryStatus.ACTIVE : MemoryStatus.CANDIDATE);
        if (summary) {
            memoryWriter.markDerived(made);
        } else {
            reviews.add(made, INDUCED);
        }
        return made;
    }
}
