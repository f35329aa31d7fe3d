package dev.cairn.memory.review;

import dev.cairn.core.gate.Differences;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Doubt;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.Versions;
import dev.cairn.store.review.GuidanceRepository;
import dev.cairn.store.review.ReviewRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Puts questions in the review queue, each once. Callers hold a transaction and the shelf's lock. */
@Singleton
public class ReviewQueue {
    private final ReviewRepository reviews;
    private final GuidanceRepository guidance;
    private final Versions versions;
    private final MemoryLedger ledger;
    private final Resolutions resolutions;

    ReviewQueue(
            ReviewRepository reviews,
            GuidanceRepository guidance,
            Versions versions,
            MemoryLedger ledger,
            Resolutions resolutions) {
        this.reviews = reviews;
        this.guidance = guidance;
        this.versions = versions;
        this.ledger = ledger;
        this.resolutions = resolutions;
    }

    /** Stores the draft as a candidate, out of search until it is approved. */
    public Review hold(Shelf shelf, Draft draft, Optional<Embedding> embedding, Doubt doubt) {
        return earlier(shelf, draft)
                .filter(review -> review.status() == Review.Status.PENDING
                        && Objects.equals(review.doubt().related(), doubt.related())
                        && (draft.key() == null
                                || ledger.read(shelf, review.memoryId()).key().equals(draft.key())))
                .orElseGet(() -> flag(ledger.add(shelf, draft, embedding, MemoryStatus.CANDIDATE), doubt));
    }

    /** Asks about a memory, which keeps its status meanwhile. Saved guidance may answer at once. */
    public Review flag(Memory memory, Doubt doubt) {
        return reviews.pendingOn(memory).stream()
                .filter(review -> review.doubt().equals(doubt))
                .findFirst()
                .orElseGet(() -> guided(reviews.add(memory, doubt), memory));
    }

    /** Closes a question that needs no answer any more. */
    public void withdraw(Review review) {
        reviews.close(review.id(), Review.Status.WITHDRAWN, Actor.CAIRN, null);
    }

    /** The latest item about the same words that still waits, or that a person discarded. */
    public Optional<Review> earlier(Shelf shelf, Draft draft) {
        return reviews
                .heldOrDiscarded(
                        shelf, versions.contentHash(shelf, draft.claim().content()))
                .stream()
                .filter(review -> Differences.between(
                                ledger.read(shelf, review.memoryId()).claim().content(),
                                draft.claim().content())
                        .isEmpty())
                .findFirst();
    }

    /** Guidance answers only when all that covers the item agrees, and never for a person's decision or a publication. */
    private Review guided(Review review, Memory memory) {
        String content = memory.claim().content();
        List<GuidanceRepository.Saved> covering = guidance.of(Visibility.ofSpace(review.spaceId())).stream()
                .filter(saved -> saved.guidance()
                        .covers(memory.shelf().scope(), review.doubt().code(), content))
                .toList();
        if (covering.stream().map(saved -> saved.guidance().action()).distinct().count() != 1
                || covering.stream().anyMatch(saved -> saved.guidance().excepts(content))
                || resolutions.touchesPublication(
                        review, memory, covering.get(0).guidance().action())
                || resolutions.needsPerson(
                        review, memory, covering.get(0).guidance().action())) {
            return review;
        }
        GuidanceRepository.Saved saved = covering.get(0);
        return resolutions.resolve(review, saved.guidance().action(), null, Actor.machineFor(saved.authorId()));
    }
}
