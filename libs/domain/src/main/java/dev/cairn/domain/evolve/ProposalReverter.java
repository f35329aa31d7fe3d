package dev.cairn.domain.evolve;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.Review;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;

/**
 * Undoes a {@link Proposal} that was promoted (applied), wholly or not at all. Needs a transaction and the scope's
 * lock.
 */
@Singleton
class ProposalReverter {
    private final MemoryWriter memoryWriter;
    private final MemoryRepository memories;
    private final ReviewRepository reviews;
    private final ProposalRepository proposals;
    private final AuditLog audit;

    ProposalReverter(
            MemoryWriter memoryWriter,
            MemoryRepository memories,
            ReviewRepository reviews,
            ProposalRepository proposals,
            AuditLog audit) {
        this.memoryWriter = memoryWriter;
        this.memories = memories;
        this.reviews = reviews;
        this.proposals = proposals;
        this.audit = audit;
    }

    /** Throws if the proposal was never promoted, or if an agent tries to undo what a person promoted. */
    public static void requirePossible(Proposal proposal, Actor actor) {
        if (proposal.snapshot() == null) {
            throw CairnException.conflict(
                    "not_promoted", "This proposal is " + proposal.status().label() + ", so there is nothing to undo.");
        }
        if (proposal.byPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required", "A person promoted this, so only a person's token can undo it. Ask the user.");
        }
    }

    /** Undoes the promotion. Calling it a second time changes nothing. */
    public void undo(Proposal proposal, Actor actor) {
        requirePossible(proposal, actor);
        if (proposal.status() == ProposalStatus.ROLLED_BACK) {
            return;
        }
        PromotionSnapshot snapshot = Objects.requireNonNull(proposal.snapshot());
        Visibility space = Visibility.ofSpace(proposal.scopeRef().spaceId());
        if (snapshot.made() != null) {
            memoryWriter.remove(unchanged(space, snapshot.made()), actor);
        }
        for (PromotionSnapshot.Change change : snapshot.changes()) {
            // Restore each changed memory. The exception is a replaced summary that has since been deleted because one
            // of its sources changed: the rollback goes ahead without it.
            if (!proposal.kind().isSummary()
                    || memories.find(space, change.after().id()).isPresent()) {
                restore(unchanged(space, change.after()), change, snapshot, actor);
            }
        }
        if (snapshot.openedReview() != null) {
            withdraw(space, snapshot.openedReview(), actor);
        }
        reviews.reopen(snapshot.closedReviews());
        proposals.markRolledBack(proposal);
        audit.record(proposal.scopeRef().spaceId(), actor.userId(), "proposal.rolled_back", proposal.id());
    }

    private void restore(Memory memory, PromotionSnapshot.Change change, PromotionSnapshot snapshot, Actor actor) {
        MemoryState before = change.before();
        switch (change.part()) {
            case KEPT -> {
                memoryWriter.removeEvidence(memory, snapshot.gained());
                memoryWriter.setConfidence(memory, before.confidence(), actor);
            }
            case LOWERED -> memoryWriter.setConfidence(memory, before.confidence(), actor);
            case RETIRED -> memoryWriter.setStatus(memory, before.status(), Instant.now(), actor);
            case VERIFIED -> {
                if (memory.verifiedAt().equals(change.after().verifiedAt())) {
                    memoryWriter.setVerified(memory, before.verifiedAt(), actor);
                }
            }
            case QUESTIONED, SOURCE -> throw new IllegalStateException("A snapshot holds only what was written");
        }
    }

    private void withdraw(Visibility space, long reviewId, Actor actor) {
        if (reviews.find(space, reviewId)
                .filter(review -> review.status() == Review.Status.PENDING)
                .isEmpty()) {
            throw changedSince("Review item " + reviewId + " has been closed");
        }
        reviews.close(reviewId, Review.Status.WITHDRAWN, actor, null);
    }

    private Memory unchanged(Visibility space, MemoryState left) {
        Memory memory = memories.find(space, left.id())
                .orElseThrow(() -> changedSince("Memory " + left.id() + " has been erased or has lost a source"));
        if (!left.describes(memory)) {
            throw changedSince("Memory " + left.id() + " has changed");
        }
        return memory;
    }

    private static CairnException changedSince(String what) {
        return CairnException.conflict(
                "changed_since",
                what + " since this proposal was promoted, so nothing was undone. Roll back any later proposal that"
                        + " names it first, or edit the memories directly.");
    }
}
