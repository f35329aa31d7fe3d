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

/** The totals and open problems of one host's capture. The sender updates them in each round, and saves them as JSON. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class SenderState {
    static final String SERVER = "server";
    static final String REFUSED = "refused";

    /** A problem's code may be sent to the server. Its detail names files, so it stays on this machine. */
    record Problem(String code, String detail) {}

    @Nullable
    Instant lastSentAt;

    long sentTurns;
    long conflicts;

    /** The key is the path of the log that has the problem, or else {@link #SERVER} or {@link #REFUSED}. */
    @JsonSetter(nulls = Nulls.SKIP)
    SortedMap<String, Problem> problems = new TreeMap<>();

    /** The state is only for reporting, so a damaged file is read as an empty state. */
    static SenderState read(CaptureFolder folder) {
        try {
            SenderState state = Json.MAPPER.readValue(Files.readAllBytes(folder.state()), SenderState.class);
            return state != null ? state : new SenderState();
        } catch (IOException none) {
            return new SenderState();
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
        // An outage is left out: by the time a hook can report it to the server, it is over.
        String lasting = problems.values().stream()
                .map(Problem::code)
                .filter(code -> !code.equals("server_unreachable"))
                .findFirst()
                .orElse("");
        folder.write(folder.problemFile(), lasting);
    }
}
