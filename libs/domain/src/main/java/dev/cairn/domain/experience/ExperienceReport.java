package dev.cairn.domain.experience;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.experience.OutcomeStatement;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A report on how well an {@link Experience}'s method worked, at the report's latest revision.
 *
 * @param trial identifies one attempt at the method, by a task's id or a session. Each trial counts once.
 * @param proof null if the report had no quote, or if the quote has since been erased from the archive
 */
public record ExperienceReport(
        String trial,
        String eventId,
        int revision,
        OutcomeStatement statement,
        @Nullable Proof proof,
        Instant at) {

    public static final String SESSION_TRIAL = "session:";

    /**
     * Returns the id of the trial (one attempt at the method) for a report that names no known task. The id is built
     * from the proof's session. Without a proof, it is built from the task id that the caller sent.
     */
    public static String trialWithoutTask(OutcomeStatement statement, @Nullable Proof proof) {
        return proof == null
                ? "label:" + statement.taskId()
                : SESSION_TRIAL + proof.session().id();
    }

    /** A quote that the server found in an archived tool result or user turn. */
    public record Proof(Session session, Turn turn, Span span, String quote) {
        public Proof(Session session, Turn turn, Span span) {
            this(session, turn, span, span.of(turn.text()));
        }

        /** Returns a copy without the rest of the turn's text, which may be a mebibyte. */
        Proof quoteOnly() {
            return new Proof(session, turn.withText("", turn.speaker()), span, quote);
        }
    }

    public boolean counts() {
        return proof != null && statement.outcome().isVerdict();
    }
}
