package dev.cairn.core.review;

import dev.cairn.core.text.Labelled;

/**
 * An answer to a review item. {@code SUPERSEDE} makes the reviewed text the next version of the memory that it
 * conflicts with.
 */
public enum ReviewAction implements Labelled {
    APPROVE(Review.Status.APPROVED),
    MODIFY(Review.Status.MODIFIED),
    SUPERSEDE(Review.Status.SUPERSEDED),
    DISCARD(Review.Status.DISCARDED);

    private final Review.Status status;

    ReviewAction(Review.Status status) {
        this.status = status;
    }

    public Review.Status status() {
        return status;
    }
}
