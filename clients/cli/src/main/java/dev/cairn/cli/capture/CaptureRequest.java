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
 * What a hook asks the sender to do.
 *
 * @param at in milliseconds since 1970
 * @param folders where the conversation works, its own first
 * @param text a redacted turn, from a host that has no log
 */
public record CaptureRequest(
        Kind kind,
        long at,
        @Nullable String session,
        List<Path> folders,
        @Nullable Path log,
        @Nullable String text) {
    /** The one character that no path holds. */
    private static final String BETWEEN_FOLDERS = "\0";

    /** What happened. */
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

    /** Null for a file that a power cut left unfinished. */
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
