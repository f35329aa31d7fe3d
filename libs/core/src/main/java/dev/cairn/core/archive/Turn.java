package dev.cairn.core.archive;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One stored, redacted turn.
 *
 * @param line the turn's line number: its position in the session, from 1
 * @param externalId the id that the sender gave it
 */
public record Turn(
        long id,
        long sessionId,
        int line,
        @Nullable String externalId,
        Role role,
        @Nullable String speaker,
        Instant at,
        String text) {

    public Turn withText(String otherText, @Nullable String otherSpeaker) {
        return new Turn(id, sessionId, line, externalId, role, otherSpeaker, at, otherText);
    }
}
