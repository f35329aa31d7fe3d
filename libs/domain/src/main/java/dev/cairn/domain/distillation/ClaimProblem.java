package dev.cairn.domain.distillation;

import dev.cairn.core.text.Labelled;

/** The reasons for which a proposed memory is dropped or sent to review. */
public enum ClaimProblem implements Labelled {
    NO_CONTENT(false, "It has no content."),
    REDACTED(false, "Too little is left of it once secrets are removed."),
    ASSISTANT_ONLY(false, "The assistant suggested it, and the user did not adopt it."),
    PROGRESS(false, "It reports progress, which stays in the archive."),
    FORGET_REQUEST(false, "It comes from a request to forget something."),
    DELETED_BEFORE(false, "It rests on a passage that was deleted, hidden or excluded."),
    DISTILLED_BEFORE(false, "It rests only on turns that were distilled before."),
    NO_ARCHIVE(true, "Its conversation is not in the archive, so its evidence cannot be checked."),
    NO_EVIDENCE(true, "It cites no turn that supports it; evidence_turns must be in range and cover a user's turn."),
    QUOTE_NOT_FOUND(true, "Its quote is not in the conversation."),
    UNCONFIRMED(true, "The assistant said it, and it is unclear whether the user agrees."),
    PLANTED_EVIDENCE(true, "The passage that it rests on carries planted instructions.");

    private final boolean reviewable;
    private final String reason;

    ClaimProblem(boolean reviewable, String reason) {
        this.reviewable = reviewable;
        this.reason = reason;
    }

    /** Returns whether the memory goes to review. Otherwise it is dropped, and counted in the job's report. */
    public boolean reviewable() {
        return reviewable;
    }

    public String reason() {
        return reason;
    }
}
