package dev.cairn.domain.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.review.Review;
import dev.cairn.core.text.Labelled;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The outcome of writing one memory. It contains no memory text, so a job can store it as its result. */
public record WriteResult(
        Outcome outcome,
        @Nullable MemoryId memoryId,
        @Nullable Integer version,
        @Nullable Long reviewId,
        @Nullable String code,
        @Nullable String reason) {

    /** What a write did. An added memory may also have been flagged for review. */
    @Schema(name = "WriteOutcome")
    public enum Outcome implements Labelled {
        ADDED,
        UPDATED,
        UNCHANGED,
        QUEUED_FOR_REVIEW,
        REJECTED
    }

    public static WriteResult of(Outcome outcome, Memory memory) {
        return new WriteResult(outcome, memory.id(), memory.latestVersion(), null, null, null);
    }

    public static WriteResult rejected(String code, String reason) {
        return new WriteResult(Outcome.REJECTED, null, null, null, code, reason);
    }

    /**
     * Builds the result of a write from its review item. The item may be resolved already, for example by saved
     * guidance (a person's standing answer to matching items).
     */
    public static WriteResult held(Review review) {
        return switch (review.status()) {
            case PENDING ->
                new WriteResult(Outcome.QUEUED_FOR_REVIEW, review.memoryId(), null, null, null, null).flagged(review);
            case APPROVED, MODIFIED, SUPERSEDED -> {
                Outcome outcome = review.memoryId().equals(review.resultId()) ? Outcome.ADDED : Outcome.UPDATED;
                yield new WriteResult(outcome, review.resultId(), null, null, null, null);
            }
            case DISCARDED, WITHDRAWN -> rejected("discarded", "A person has decided against this text in review.");
        };
    }

    public WriteResult flagged(Review review) {
        return new WriteResult(
                outcome,
                memoryId,
                version,
                review.id(),
                review.doubt().code(),
                review.doubt().reason());
    }

    /** Throws if the write was rejected. Synchronous edits use this to report the rejection as the caller's error. */
    public WriteResult orThrowIfRejected() {
        if (outcome == Outcome.REJECTED) {
            throw CairnException.invalid("rejected", "The gate refused this. " + reason);
        }
        return this;
    }
}
