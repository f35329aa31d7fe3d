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
 * Records how far an agent host's log has been copied into the {@link CaptureSpool}, the queue of turns to send.
 *
 * @param conversation the id and scope under which the server knows the conversation, and all its folders
 * @param cursor the parser's place in the log
 * @param seen the ids of the turns that were read already; filled only for a log that must be read from its start each
 *     time
 * @param stamp the log's {@link HostLog#stamp} when it was read to its end; empty if the end has not been reached
 * @param since the time from which turns were copied; earlier turns were left out
 */
record LogBookmark(
        CaptureSpool.Conversation conversation,
        String cursor,
        List<String> seen,
        String stamp,
        Instant since,
        Instant readAt) {

    /**
     * Loads the log's bookmark, or returns null if it is missing or damaged. The caller then reads the log from its
     * start, and the server skips the turns that it already has.
     */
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
