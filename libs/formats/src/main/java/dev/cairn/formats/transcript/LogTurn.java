package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One turn as a log has it, not yet redacted.
 *
 * @param id the same however often the log is read, and from wherever; every turn of a host's log has one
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
