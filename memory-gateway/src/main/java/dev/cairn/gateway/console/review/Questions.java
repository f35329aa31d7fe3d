package dev.cairn.gateway.console.review;

import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.erasure.ForgetRequestDesk;
import dev.cairn.gateway.reviews.ReviewGate;
import dev.cairn.store.work.ConfirmationRepository;
import jakarta.inject.Singleton;

/** Counts what waits for a person in a space. */
@Singleton
public class Questions {
    private final ReviewGate reviews;
    private final ConfirmationRepository confirmations;
    private final ForgetRequestDesk forgetting;

    Questions(ReviewGate reviews, ConfirmationRepository confirmations, ForgetRequestDesk forgetting) {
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

    public Count count(Visit visit) {
        return new Count(
                reviews.pending(visit.visibility(), null),
                confirmations.pending(visit.visibility(), null),
                forgetting.waiting(visit.visibility()));
    }
}
