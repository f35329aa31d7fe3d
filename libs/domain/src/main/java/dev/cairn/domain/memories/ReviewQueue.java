package dev.cairn.domain.memories;

import dev.cairn.core.compare.Differences;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Adds items to the review queue, without duplicates. Callers hold a transaction and the scope's lock. */
@Singleton
public class ReviewQueue {
    private final ReviewRepository reviews;
    private final GuidanceRepository guidance;
    private final VersionRepository versions;
    private final MemoryWriter memoryWriter;
    private final ReviewResolver reviewResolver;

    ReviewQueue(
            ReviewRepository reviews,
            GuidanceRepository guidance,
            VersionRepository versions,
            MemoryWriter memoryWriter,
            ReviewResolver reviewResolver) {
        this.reviews = reviews;
        this.guidance = guidance;
        this.versions = versions;
        this.memoryWriter = memoryWriter;
        this.reviewResolver = reviewResolver;
    }

    /**
     * Stores the draft as a candidate memory, which stays out of search until it is approved, and returns its review
     * item. If the same write is already pending review, that item is returned instead.
     */
    public Review hold(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding, ReviewReason doubt) {
        return findPendingOrDiscarded(scopeRef, draft)
                .filter(review -> review.status() == Review.Status.PENDING
                        && Objects.equals(review.doubt().related(), doubt.related())
                        && (draft.key() == null
                                || memoryWriter
                                        .read(scopeRef, review.memoryId())
                                        .key()
                                        .equals(draft.key())))
                .orElseGet(() -> flag(memoryWriter.add(scopeRef, draft, embedding, MemoryStatus.CANDIDATE), doubt));
    }

    /**
     * Adds a review item about a memory, which keeps its status meanwhile. Saved guidance (a person's standing answer
     * to matching items) may answer the item at once.
     */
    public Review flag(Memory memory, ReviewReason doubt) {
        return reviews.pendingOn(memory).stream()
                .filter(review -> review.doubt().equals(doubt))
                .findFirst()
                .orElseGet(() -> applyGuidance(reviews.add(memory, doubt), memory));
    }

    /** Closes a review item that no longer needs an answer. */
    public void withdraw(Review review) {
        reviews.close(review.id(), Review.Status.WITHDRAWN, Actor.CAIRN, null);
    }

    /** Finds the latest review item about the same text that is still pending, or that a person discarded. */
    public Optional<Review> findPendingOrDiscarded(ScopeRef scopeRef, Draft draft) {
        String content = draft.claim().content();
        return reviews.heldOrDiscarded(scopeRef, versions.contentHash(scopeRef, content)).stream()
                .filter(review -> Differences.between(
                                memoryWriter.read(scopeRef, review.memoryId()).content(), content)
                        .isEmpty())
                .findFirst();
    }

    /**
     * Answers the item automatically if all saved guidance that matches it gives the same answer. The item stays
     * pending if it matches an exception in that guidance, involves a publication, or needs a person's answer.
     */
    private Review applyGuidance(Review review, Memory memory) {
        List<SavedGuidance> covering = guidance.of(Visibility.ofSpace(review.spaceId())).stream()
                .filter(saved -> saved.guidance()
                        .covers(memory.scopeRef().scope(), review.doubt().code(), memory.content()))
                .toList();
        if (covering.isEmpty()) {
            return review;
        }
        ReviewAction action = covering.get(0).guidance().action();
        boolean applies = covering.stream()
                        .map(SavedGuidance::guidance)
                        .allMatch(rule -> rule.action() == action && !rule.excepts(memory.content()))
                && !reviewResolver.touchesPublication(review, memory, action)
                && !reviewResolver.needsPerson(review, memory, action);
        return applies
                ? reviewResolver.resolve(
                        review,
                        action,
                        null,
                        null,
                        Actor.machineFor(covering.get(0).authorId()))
                : review;
    }
}
