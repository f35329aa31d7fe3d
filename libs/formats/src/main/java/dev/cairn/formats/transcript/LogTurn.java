package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One turn as read from a log, not yet redacted.
 *
 * @param id the turn's id, which is the same each time the log is read, from whatever position. Only turns from plain
 *     files may lack one
 * @param name the tool that gave a result, or the speaker
 */
public record LogTurn(
        @Nullable String id,
        Role role,
        @Nullable String name,
        @Nullable Instant at,
        String content) {
    public LogTurn withContent(String other) {
        return new LogTurn(id, role, name, at, other);
    }

    public LogTurn withId(@Nullable String other) {
        return new LogTurn(other, role, name, at, content);
    }
}
