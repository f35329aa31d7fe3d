package dev.cairn.domain.experience;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.experience.OutcomeStatement;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One report on how a method worked, at its latest revision.
 *
 * @param trial what counts once: a task's id, or a session
 * @param proof null if there was none, or if the words have since left the archive
 */
public record ExperienceReport(
        String trial,
        String eventId,
        int revision,
        OutcomeStatement statement,
        @Nullable Proof proof,
        Instant at) {

    public static final String SESSION_TRIAL = "session:";

    /** The trial of a report that names no known task: the session that holds its proof. Each trial is counted once. */
    public static String trialWithoutTask(OutcomeStatement statement, @Nullable Proof proof) {
        return proof == null
                ? "label:" + statement.taskId()
                : SESSION_TRIAL + proof.session().id();
    }

    /** Words that the server found in a tool result or a user turn. */
    public record Proof(Session session, Turn turn, Span span, String quote) {
        public Proof(Session session, Turn turn, Span span) {
            this(session, turn, span, span.of(turn.text()));
        }

        /** A copy that holds only the quote, because the whole turn may be a mebibyte. */
        Proof quoteOnly() {
            return new Proof(session, turn.withText("", turn.speaker()), span, quote);
        }
    }

    public boolean counts() {
        return proof != null && statement.outcome().isVerdict();
    }
}
