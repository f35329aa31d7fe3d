package dev.cairn.cli.capture;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How far one log has been spooled.
 *
 * @param conversation as it was first sent, which is how the server knows it, with every folder that it has been in
 * @param cursor the parser's place in the log
 * @param seen the ids of the turns so far, for a log that can only be read whole
 * @param stamp changes whenever the log does; empty until the end of the log has been reached
 * @param since turns before this were left out
 */
record LogBookmark(
        CaptureSpool.Conversation conversation,
        String cursor,
        List<String> seen,
        String stamp,
        Instant since,
        Instant readAt) {

    /** Null if it is missing or damaged. The log is then read from its start, which stores no turn twice. */
    static @Nullable LogBookmark read(CaptureFolder folder, HostLog log) throws IOException {
        Path file = file(folder, log);
        try {
            LogBookmark mark =
                    Files.exists(file) ? Json.MAPPER.readValue(Files.readAllBytes(file), LogBookmark.class) : null;
            return mark != null && mark.readAt() != null ? mark : null;
        } catch (JsonProcessingException damaged) {
            return null;
        }
    }

    void write(CaptureFolder folder, HostLog log) throws IOException {
        folder.writeDurably(file(folder, log), this);
    }

    private static Path file(CaptureFolder folder, HostLog log) {
        return folder.cursors().resolve(UUID.nameUUIDFromBytes(log.name().getBytes(StandardCharsets.UTF_8)) + ".json");
    }
}
