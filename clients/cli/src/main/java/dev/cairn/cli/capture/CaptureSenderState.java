package dev.cairn.cli.capture;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The totals and unresolved problems from capturing one agent host's conversations. The {@link CaptureSender} updates
 * them each time it runs, and saves them as JSON.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class CaptureSenderState {
    static final String SERVER = "server";
    static final String REFUSED = "refused";

    /**
     * A failure to capture. Its code may be sent to the server. Its detail names files, so it stays on this machine.
     */
    record Problem(String code, String detail) {}

    @Nullable
    Instant lastSentAt;

    long sentTurns;
    long conflicts;

    /**
     * The unresolved problems. Each key is the path of the log or folder that failed, {@link #SERVER} if sending
     * failed, or {@link #REFUSED} if the server refused a request.
     */
    @JsonSetter(nulls = Nulls.SKIP)
    SortedMap<String, Problem> problems = new TreeMap<>();

    /** Loads the saved state. A missing or damaged file gives an empty state, since the state is only for reporting. */
    static CaptureSenderState read(CaptureFolder folder) {
        try {
            CaptureSenderState state =
                    Json.MAPPER.readValue(Files.readAllBytes(folder.state()), CaptureSenderState.class);
            return state != null ? state : new CaptureSenderState();
        } catch (IOException none) {
            return new CaptureSenderState();
        }
    }

    void sent(int turns, int conflicting) {
        conflicts += conflicting;
        if (turns > 0) {
            sentTurns += turns;
            lastSentAt = Instant.now();
        }
    }

    void failed(String subject, String code, String detail) {
        problems.put(subject, new Problem(code, detail));
    }

    /** Drops the problems whose files are gone, and saves the state if it has changed. */
    void save(CaptureFolder folder) throws IOException {
        if (CaptureFolder.files(folder.refused()).isEmpty()) {
            problems.remove(REFUSED);
        }
        problems.keySet().removeIf(subject -> Path.of(subject).isAbsolute() && !Files.exists(Path.of(subject)));
        String json = Json.write(this);
        if (json.equals(Json.write(read(folder)))) {
            return;
        }
        folder.write(folder.state(), json);
        // Save one problem's code for hooks to report to the server. An unreachable server is not reported, since the
        // outage is over by the time a report can arrive.
        String lasting = problems.values().stream()
                .map(Problem::code)
                .filter(code -> !code.equals("server_unreachable"))
                .findFirst()
                .orElse("");
        folder.write(folder.problemFile(), lasting);
    }
}
