package dev.cairn.cli.capture;

import dev.cairn.cli.json.LightJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request to capture a conversation, which a hook saves as a file for the {@link CaptureSender}.
 *
 * @param at the time of the event, in milliseconds since 1970
 * @param folders the conversation's working folders, the main one first
 * @param text the redacted turn itself, which the hook sets only if the agent host keeps no log that Cairn can read
 */
public record CaptureRequest(
        Kind kind,
        long at,
        @Nullable String session,
        List<Path> folders,
        @Nullable Path log,
        @Nullable String text) {
    /** Separates the folders in the file, since no path can contain a NUL. */
    private static final String BETWEEN_FOLDERS = "\0";

    /** The event that caused the request. */
    public enum Kind {
        PROMPT,
        REPLY,
        STOP,
        COMPACTION,
        POSSIBLE_COMPACTION
    }

    public void saveIn(CaptureFolder folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path path : folders) {
            names.add(path.toString());
        }
        LightJson json = new LightJson()
                .with("kind", kind.name())
                .with("at", at)
                .with("session", session)
                .with("folders", String.join(BETWEEN_FOLDERS, names))
                .with("log", log == null ? null : log.toString())
                .with("text", text);
        folder.write(CaptureFolder.next(folder.requests()), json.toString());
    }

    /** Reads a saved request. Returns null if the file is incomplete, as after a power cut. */
    static @Nullable CaptureRequest read(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try {
            LightJson json = LightJson.read(bytes);
            String log = json.text("log");
            return new CaptureRequest(
                    Kind.valueOf(Objects.requireNonNull(json.text("kind"))),
                    Long.parseLong(json.text("at")),
                    json.text("session"),
                    List.of(Objects.requireNonNull(json.text("folders")).split(BETWEEN_FOLDERS, -1)).stream()
                            .map(Path::of)
                            .toList(),
                    log == null ? null : Path.of(log),
                    json.text("text"));
        } catch (RuntimeException damaged) {
            return null;
        }
    }
}
