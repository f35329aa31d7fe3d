package dev.cairn.cli.capture;

import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The totals and open problems of one host's capture.
 *
 * @param problems by the log that each is about, or by {@link #SERVER} or {@link #REFUSED}
 */
record SenderState(@Nullable Instant lastSentAt, long sentTurns, long conflicts, Map<String, Problem> problems) {
    static final String SERVER = "server";
    static final String REFUSED = "refused";

    /** The code may go to the server. The detail names files, and stays here. */
    record Problem(String code, String detail) {}

    SenderState {
        problems = new TreeMap<>(problems);
    }

    /** The state is only for reporting, so a damaged file is read as an empty state. */
    static SenderState read(CaptureFolder folder) {
        try {
            SenderState state = Json.MAPPER.readValue(Files.readAllBytes(folder.state()), SenderState.class);
            return state != null ? state : new SenderState(null, 0, 0, Map.of());
        } catch (IOException none) {
            return new SenderState(null, 0, 0, Map.of());
        }
    }

    void write(CaptureFolder folder) throws IOException {
        folder.write(folder.state(), Json.MAPPER.writeValueAsBytes(this), false);
    }
}
