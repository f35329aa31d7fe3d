package dev.cairn.gateway.console.review;

import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.workingmemory.ConfirmationRepository;
import dev.cairn.gateway.console.frame.PageCall;
import jakarta.inject.Singleton;

/** Counts what waits for a person in a space. */
@Singleton
public class WaitingCounts {
    private final ReviewGate reviews;
    private final ConfirmationRepository confirmations;
    private final ForgetRequestService forgetting;

    WaitingCounts(ReviewGate reviews, ConfirmationRepository confirmations, ForgetRequestService forgetting) {
        this.forgetting = forgetting;
        this.reviews = reviews;
        this.confirmations = confirmations;
    }

    /** By the tab that shows them. */
    public record Count(long reviews, long confirmations, long forgetting) {
        public long all() {
            return reviews + confirmations + forgetting;
        }
    }

    public Count count(PageCall visit) {
        return new Count(
                reviews.pending(visit.visibility(), null),
                confirmations.pending(visit.visibility(), null),
                forgetting.waiting(visit.visibility()));
    }
}
